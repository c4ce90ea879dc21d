// Functions that each misbehave in one way, for an order whose quantity is 0.
'use strict';

const {setTimeout: sleep} = require('node:timers/promises');

function spin() {
  for (;;);
}

const when = (misbehave) => (order) => (order?.quantity === 0 ? misbehave(order) : {quantity: typeof order?.quantity});

exports.throws = when((order) => order.discount.rate);
exports.throwsText = when(() => { throw 'no quantity'; });
exports.rejects = when(async (order) => {
  await sleep(1);
  return order.discount.rate;
});
exports.throwsLate = when((order) => {
  setTimeout(() => order.discount.rate, 5);
  return {};
});
exports.floatsRejection = when((order) => {
  Promise.resolve().then(() => order.discount.rate);
  return {};
});
exports.overflowsStack = when(function deeper() { return [deeper()]; });
exports.dies = when(() => process.kill(process.pid, 'SIGSEGV'));
exports.loops = when(spin);
exports.loopsAfterAwait = when(async () => spin(await null));
exports.neverSettles = when(() => new Promise(() => {}));
exports.exits = when(() => {
  console.error('no quantity');
  process.exit(3);
});
exports.prints = when(() => {
  console.log('PANIC', 'x'.repeat(200_000));
  return {};
});
