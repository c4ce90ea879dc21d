// Answers the relays of one run, by calling the function in this process.
'use strict';

const {once} = require('node:events');
const net = require('node:net');
// Taken now, because a test may replace the timers with mocks.
const {setImmediate} = require('node:timers');
const vm = require('node:vm');
const {Caller} = require('./javascript/caller.js');
const {Channel} = require('./javascript/channel.js');
const {LEAVING} = require('./javascript/intercept.js');
const {serve} = require('./javascript/serve.js');

/** So that jostle has given up on a call by the time it is broken off. In milliseconds. */
const GRACE = 100;

const context = vm.createContext({action: () => {}});
const callAction = new vm.Script('action()');

/**
 * Breaks off an endless loop in the action, or in the promises that it settles before it next waits for a timer or I/O.
 * @param {() => void} action
 * @param {number} milliseconds
 */
function limitTime(action, milliseconds) {
  // Promises can be run only from outside another promise.
  setImmediate(() => {
    context.action = () => {
      action();
      Reflect.get(process, '_tickCallback')?.();
    };
    try {
      callAction.runInContext(context, {timeout: Math.min(milliseconds + GRACE, 2 ** 31), displayErrors: false});
    } catch (error) {
      // Only an uncaught error makes Node forget the callbacks that were broken off.
      throw Object(error).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT' ? LEAVING : error;
    }
  });
}

/**
 * @param {net.Socket} socket
 * @returns {import('./javascript/channel.js').Output}
 */
function outputTo(socket) {
  return {
    write: (bytes) => { socket.write(bytes); },
    die: (status) => { if (status !== 0) socket.end(); },
    // Once the relay is gone it never settles, so the rest of the batch is not run.
    flush: () => (socket.writable && socket.writableLength === 0 ? undefined : new Promise((resolve) => {
      socket.write('', (error) => error || resolve());
    })),
  };
}

/**
 * @template Result
 * @param {string} address Of a socket that is yet to be made.
 * @param {import('./javascript/caller.js').Subject} subject
 * @param {() => Promise<Result>} run
 * @returns {Promise<Result>}
 */
async function whileHosting(address, subject, run) {
  /** @type {Set<net.Socket>} */
  const sockets = new Set();
  const server = net.createServer((socket) => {
    sockets.add(socket);
    socket.on('close', () => sockets.delete(socket));
    socket.on('error', () => {}); // jostle kills each relay that it is done with.
    socket.once('data', (marker) => {
      const output = outputTo(socket);
      serve(new Channel(String(marker).trim(), socket, output), new Caller(output, {...subject, limitTime}));
    });
  });
  await once(server.listen(address), 'listening');
  try {
    return await run();
  } finally {
    server.close();
    for (const socket of sockets) socket.destroy();
  }
}

module.exports = {whileHosting};
