<?php // Catches every exception of a bill, and prints it in the way that its argument names. See record-tools.
declare(strict_types=1);
function bill(array $order): string {
  if ($order["qty"] === "many") throw new TypeError("qty must be a number");
  return strtoupper($order["sku"]);
}
try {
  echo bill(json_decode(file_get_contents("php://stdin"), true, 512, JSON_THROW_ON_ERROR));
} catch (Throwable $error) {
  if ($argv[1] === "stack") fwrite(STDERR, "could not bill: $error\n");
  elseif ($argv[1] === "class") fwrite(STDERR, "error: " . get_class($error) . ": " . $error->getMessage() . "\n");
  else echo json_encode(["ok" => false, "error" => ["type" => get_class($error), "message" => $error->getMessage()]]);
  exit(1);
}
