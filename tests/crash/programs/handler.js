// Catches every exception of a bill, and prints it in the way that its argument names. See record-tools.
function bill(order) {
  if (order.qty === "many") throw new TypeError("qty must be a number");
  return order.sku.toUpperCase() + order.qty;
}
try {
  console.log(bill(JSON.parse(require("fs").readFileSync(0, "utf8"))));
} catch (error) {
  if (process.argv[2] === "stack") console.error("could not bill:", error);
  else if (process.argv[2] === "class") console.error(`error: ${error}`);
  else console.log(JSON.stringify({ok: false, error: {type: error.name, message: error.message}}));
  process.exitCode = 1;
}
