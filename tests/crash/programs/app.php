<?php
// Reads a command as JSON and fails in the way that it names. See record.
function first($order) { return intdiv($order["n"], 0); }
function second($order) { return intdiv($order["n"], 0); }
function nest($depth) { return nest($depth + 1) + 1; }

$order = json_decode(stream_get_contents(STDIN), true, 512, JSON_THROW_ON_ERROR);
switch ($order["do"]) {
    case "first": first($order); break;
    case "second": second($order); break;
    case "recurse": nest($order["n"]); break;
    case "same-class": throw new Exception("no price");
    case "chained":
        try { first($order); } catch (Error $error) { throw new LogicException("billing", 0, $error); }
    case "warned": echo $order["missing"]; exit(1);
    case "logged":
        try { first($order); } catch (Error $error) { error_log($error); exit(1); }
}
