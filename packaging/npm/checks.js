// probe() and fuzz(): the executable runs the engine, and this process lends it the function.
'use strict';

const fs = require('node:fs');
const path = require('node:path');
const v8 = require('node:v8');
const {JostleError, flagsOf, makeFolder, operandOf, run, withSchemaFiles} = require('./command.js');
const {whileHosting} = require('./host.js');
const {resumeOptimizing} = require('./javascript/inspector.js');
const {isPass} = require('./javascript/answer.js');
const {filesWith} = require('./javascript/coverage.js');
const {callingFile} = require('./javascript/stack.js');
const {readReport} = require('./report.js');

/** @typedef {import('./index.js').Report} Report */

/** They reach other programs than the function, or say where a report goes. A process runs one job. */
const COMMAND_ONLY = [
  'against', 'call', 'color', 'cwd', 'findings-dir', 'format', 'header', 'init', 'input-name', 'interpreter', 'jobs',
  'log', 'method', 'output-file', 'ready', 'redact', 'report', 'reset', 'shard', 'start', 'stream', 'url', 'warm',
];

/**
 * Runs take turns, because a process has one set of counts, and one function's endless loop would stall all others.
 * @type {Promise<unknown>}
 */
let latest = Promise.resolve();

/**
 * @param {import('./javascript/caller.js').Subject} subject
 * @param {string[]} words
 * @param {object} schemas
 * @param {string | Uint8Array} input
 * @returns {Promise<Report>}
 */
async function runWith(subject, words, schemas, input) {
  // The counts that jostle takes would be missing from those of `node --test` and c8.
  if (process.env.NODE_V8_COVERAGE) v8.takeCoverage();
  const folder = makeFolder();
  try {
    const variables = {JOSTLE_RELAY: require.resolve('./relay.js'), JOSTLE_SOCKET: path.join(folder, 'socket')};
    const findings = path.join(folder, 'findings');
    const schemaFlags = flagsOf(withSchemaFiles(schemas, folder), []);
    const node = `'${process.execPath.replaceAll("'", `'"'"'`)}'`;
    const {stdout} = await whileHosting(variables.JOSTLE_SOCKET, subject, () => run([
      ...words, '--call=caller.js:function', `--interpreter=${node} -e 'require(process.env.JOSTLE_RELAY)'`, '--jobs=1',
      '--format=json', `--findings-dir=${findings}`, ...schemaFlags,
    ], input, variables));
    return readReport(String(stdout), findings);
  } finally {
    resumeOptimizing();
    fs.rmSync(folder, {recursive: true});
  }
}

/**
 * @param {'probe' | 'fuzz'} command
 * @param {import('./index.js').Document | null} fixture
 * @param {(input: any) => unknown} call
 * @param {import('./index.js').FuzzOptions} given
 * @returns {Promise<Report>}
 */
async function check(command, fixture, call, given = {}) {
  const {rejects = [], seed = 1, schema, outputSchema, ...options} = given;
  if (typeof call !== 'function') {
    throw new JostleError(`the second argument must be the function to test, not of type ${typeof call}`);
  }
  const refusals = [rejects].flat();
  if (!refusals.every((kind) => typeof kind === 'function' && kind.prototype)) {
    throw new JostleError("rejects must be an error's class, or an array of them");
  }
  const {operand, input, pass: form} = operandOf(fixture);
  const pass = options.pass ?? form;
  if (!isPass(pass)) throw new JostleError(`pass must be text, bytes or value, not ${pass}`);
  const source = Function.prototype.toString.call(call);
  const subject = {
    call, source, pass, file: callingFile(),
    isRefusal: (/** @type {unknown} */ thrown) => refusals.some((kind) => thrown instanceof kind),
  };
  const flags = flagsOf({...options, name: options.name ?? (call.name || 'function'), pass, seed}, COMMAND_ONLY);
  if (command === 'fuzz' && options.learn !== false) {
    flags.push(...filesWith(source).filter((file) => fs.existsSync(file)).map((file) => `--words=${file}`));
  }
  const words = [command, ...(fixture === null && schema ? [] : [operand]), ...flags];
  const result = latest.then(() => runWith(subject, words, {schema, outputSchema}, input));
  latest = result.catch(() => {});
  return result;
}

/** @type {import('./index.js').probe} */
const probe = (fixture, call, options) => check('probe', fixture, call, options);

/** @type {import('./index.js').fuzz} */
const fuzz = (fixture, call, options) => check('fuzz', fixture, call, options);

module.exports = {fuzz, probe};
