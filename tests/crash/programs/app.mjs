// Reads a command as JSON and fails in the way that it names, under Deno or Bun. See record.
import { readFileSync } from "node:fs";

class OrderError extends Error {}
function first(order) { const price = order.x[order.n].price; return price + 1; }
function second(order) { const price = order.x[order.n].price; return price + 1; } // out of stock
function ping(depth) { return pong(depth + 1) + 1; }
function pong(depth) { return ping(depth + 1) + 1; }
function nest(levels) { return levels ? nest(levels - 1) + 1 : ping(0); }

const order = JSON.parse(readFileSync(0, "utf8"));
switch (order.do) {
  case "first": first(order); break;
  case "second": second(order); break;
  case "recurse": nest(order.n); break;
  case "same-class": new RegExp("("); break;
  case "inner-parse": JSON.parse("{"); break;
  case "rejection": (async () => { await 0; first(order); })(); break;
  case "string": throw `no price for ${order.n}`;
  case "object": throw { code: order.n };
  case "plain": throw new Error(`no price for ${order.n}\nTypeError: of message`);
  case "own-class": throw new OrderError("no price");
  case "system": readFileSync(`missing-${order.n}`); break;
  case "caused": try { first(order); } catch (cause) { throw new Error("no price", { cause }); } break;
  case "named": try { first(order); } catch (cause) { throw Object.assign(new Error("no", { cause }), { name: "Bad" }); }
  case "position": throw new Error(`no price at 1:${order.n}`);
  case "logged-later": try { first(order); } catch (error) { console.error(error); process.exitCode = 1; } break;
  case "logged":
    try { first(order); } catch (error) { console.error(error); process.exit(1); }
    break;
  case "logged-then-second":
    try { first(order); } catch (error) { console.error(error); second(order); }
    break;
  case "warned":
    try { first(order); } catch (error) { console.error(`error: ${error.stack}`); process.exit(1); }
}
