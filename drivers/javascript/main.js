// The driver as a process of its own. See ../README.md.
'use strict';

const fs = require('node:fs');
const {isPass} = require('./answer.js');
const {Caller} = require('./caller.js');
const {Channel} = require('./channel.js');
const {startCounting} = require('./inspector.js');
const {loadFunction, whyNotLoaded} = require('./load.js');
const {serve} = require('./serve.js');

/** @param {Uint8Array} bytes */
function writeAll(bytes) {
  for (let written = 0; written < bytes.length;) {
    try {
      written += fs.writeSync(1, bytes, written);
    } catch (error) {
      // A child process can make the pipe non-blocking again.
      if (/** @type {NodeJS.ErrnoException} */ (error).code !== 'EAGAIN') process.exit(1);
    }
  }
}

async function main() {
  const [marker, mode, name, pass] = process.argv.splice(2);
  if (mode !== 'call' || !isPass(pass)) {
    console.error('usage: main.js MARKER call FILE-OR-MODULE:FUNCTION text|bytes|value');
    process.exit(2);
  }
  // Node would queue what does not fit into the pipe, and frames would overtake it.
  for (const stream of [process.stdout, process.stderr]) Reflect.get(stream, '_handle')?.setBlocking(true);

  const channel = new Channel(marker, process.stdin, {write: writeAll, die: (status) => process.exit(status)});
  startCounting();
  let found;
  try {
    found = await loadFunction(name);
  } catch (error) {
    channel.send('failed', 0, whyNotLoaded(name, error));
    process.exit(1);
  }
  await serve(channel, new Caller(channel.output, {...found, pass}));
  process.exit(0);
}

main();
