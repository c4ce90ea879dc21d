// Reads a command as JSON and fails in the way that it names. See record.
function first(order) { return order.x[order.n].price; }
function second(order) { return order.x[order.n].price; }
function ping(depth) { return pong(depth + 1) + 1; }
function pong(depth) { return ping(depth + 1) + 1; }
function nest(levels) { return levels ? nest(levels - 1) + 1 : ping(0); }

const order = JSON.parse(require("fs").readFileSync(0, "utf8"));
switch (order.do) {
  case "first": first(order); break;
  case "second": second(order); break;
  case "recurse": nest(order.n); break;
  case "same-class": new RegExp("("); break;
  case "inner-parse": JSON.parse("{"); break;
  case "rejection": (async () => first(order))(); break;
  case "string": throw "no price";
  case "logged":
    try { first(order); } catch (error) { console.error(error); process.exit(1); }
}
