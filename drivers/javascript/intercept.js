// Hands what a case does to the whole process (printing, exiting, an uncaught error) to that case, also from a timer or
// a promise that it has started. All other code is left alone, since the process may be the user's test runner.
'use strict';

const {AsyncLocalStorage} = require('node:async_hooks');

/**
 * @typedef {object} Owner
 * @property {(bytes: Uint8Array) => void} print
 * @property {(status: number) => void} exit
 * @property {(thrown: unknown) => void} fail
 */

/** @type {AsyncLocalStorage<Owner | undefined>} */
const owners = new AsyncLocalStorage();
let isInstalled = false;

/** Thrown to leave a call that has exited, or that was broken off. */
const LEAVING = Symbol('jostle has ended this call');

/**
 * @param {any} holder
 * @param {string} method
 * @param {(owner: Owner, ...parameters: any[]) => unknown} replacement
 * @param {(first: unknown) => boolean} applies
 */
function replace(holder, method, replacement, applies = () => true) {
  const original = holder[method];
  holder[method] = function (/** @type {unknown[]} */ ...parameters) {
    const owner = applies(parameters[0]) && owners.getStore();
    if (!owner) return original.apply(this, parameters);
    return owners.run(undefined, replacement, owner, ...parameters);
  };
}

function install() {
  for (const stream of [process.stdout, process.stderr]) {
    replace(stream, 'write', (owner, chunk, ...rest) => {
      owner.print(Buffer.from(chunk, typeof rest[0] === 'string' ? /** @type {BufferEncoding} */ (rest[0]) : 'utf8'));
      const callback = rest.at(-1);
      if (typeof callback === 'function') owners.run(owner, process.nextTick, callback, null);
      return true;
    }, (chunk) => typeof chunk === 'string' || ArrayBuffer.isView(chunk));
  }
  replace(process, 'exit', (owner, status) => {
    owner.exit(Number(status ?? process.exitCode ?? 0) & 255);
    throw LEAVING;
  });
  // A listener would not keep the error from those of a test runner.
  replace(process, 'emit', (owner, _event, thrown) => {
    owner.fail(thrown);
    return true;
  }, (event) => event === 'uncaughtException' || event === 'unhandledRejection');
  isInstalled = true;
}

/**
 * @param {Owner} owner
 * @param {() => void} action
 */
function runAs(owner, action) {
  if (!isInstalled) install();
  owners.run(owner, action);
}

module.exports = {LEAVING, runAs};
