// From JavaScript's arguments to a run of the executable in this package.
'use strict';

const childProcess = require('node:child_process');
const {once} = require('node:events');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const {buffer} = require('node:stream/consumers');
const {fileURLToPath} = require('node:url');
const {types} = require('node:util');

/**
 * @typedef {import('./index.js').Document} Document
 * @typedef {{status: number | null, stdout: Buffer, stderr: Buffer}} Ended
 */

const EXECUTABLE = path.join(__dirname, 'bin', 'jostle');
const ON_BY_DEFAULT = ['control', 'enrich', 'learn'];

/** A mistake in a call of this package. What a tested function does is never one. */
class JostleError extends Error {
  name = 'JostleError';
}

/**
 * @param {unknown} document
 * @returns {document is URL}
 */
function isUrl(document) {
  return Object.prototype.toString.call(document) === '[object URL]';
}

/**
 * @param {Document | null} document
 * @returns {{operand: string, input: string | Uint8Array, pass: import('./javascript/answer.js').Pass}}
 */
function operandOf(document) {
  if (isUrl(document)) return {operand: fileURLToPath(document.href), input: '', pass: 'text'};
  if (typeof document === 'string') {
    if (!document.endsWith('.json')) return {operand: '-', input: document, pass: 'text'};
    throw new JostleError(`a string is taken for JSON text; to name the file ${document}, give its URL`);
  }
  if (types.isUint8Array(document)) return {operand: '-', input: document, pass: 'bytes'};
  try {
    const input = JSON.stringify(document, refuseLoss);
    if (input === undefined) throw new TypeError(`it is of type ${typeof document}`);
    return {operand: '-', input, pass: 'value'};
  } catch (error) {
    throw new JostleError(`the document cannot be written as JSON: ${Object(error).message}`);
  }
}

/**
 * JSON.stringify() would write null or {} for these.
 * @param {string} key
 * @param {unknown} value
 */
function refuseLoss(key, value) {
  const isOpaque = types.isMap(value) || types.isSet(value) || types.isPromise(value);
  const isLost = isOpaque || (typeof value === 'number' && !Number.isFinite(value));
  if (isLost) throw new TypeError(`${key ? JSON.stringify(key) : 'it'} is ${String(value)}`);
  return value;
}

/**
 * @param {object} options
 * @param {string} folder Where a schema that is a value is written.
 * @returns {object} The options with a path for each schema.
 */
function withSchemaFiles(options, folder) {
  return Object.fromEntries(Object.entries(options).map(([key, value]) => {
    if (!['schema', 'outputSchema'].includes(key) || typeof value !== 'object' || value === null) return [key, value];
    if (isUrl(value)) return [key, fileURLToPath(value.href) + value.hash];
    const file = path.join(folder, `${key}.json`);
    fs.writeFileSync(file, operandOf(value).input);
    return [key, file];
  }));
}

/**
 * @param {object} options
 * @param {string[]} refused Flags that this package sets itself, or that would change what comes back.
 * @returns {string[]}
 */
function flagsOf(options, refused) {
  return Object.entries(options).flatMap(([key, value]) => {
    const name = key.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
    if (refused.includes(name) || name === 'help') throw new JostleError(`${key} is an option of the command only`);
    if (typeof value !== 'boolean') return [value ?? []].flat().map((word) => `--${name}=${word}`);
    return value === ON_BY_DEFAULT.includes(name) ? [] : [value ? `--${name}` : `--no-${name}`];
  });
}

/** The caller's settings for Node are not for the relay. Node passes NODE_V8_COVERAGE on unless it is set. */
function environment() {
  const kept = Object.entries(process.env).filter(([name]) => !name.startsWith('NODE_') && name !== 'GITHUB_ACTIONS');
  return {...Object.fromEntries(kept), NODE_V8_COVERAGE: ''};
}

/**
 * Throws if the executable has failed with nothing to show.
 * @param {Ended} ended
 */
function checked(ended) {
  if (ended.status === 0 || ended.stdout.length > 0) return ended;
  const reason = String(ended.stderr).trim().replace(/^jostle: /, '');
  throw new JostleError(reason || `${EXECUTABLE} ended with status ${ended.status}`);
}

/**
 * @param {string[]} words
 * @param {string | Uint8Array} input
 * @returns {Ended}
 */
function runSync(words, input) {
  const ended = childProcess.spawnSync(EXECUTABLE, words, {input, env: environment(), maxBuffer: Infinity});
  // It may refuse an option before it has read its input.
  if (ended.error && Object(ended.error).code !== 'EPIPE') throw ended.error;
  return ended;
}

/**
 * @param {string[]} words
 * @param {string | Uint8Array} input
 * @param {Record<string, string>} variables
 * @returns {Promise<Ended>}
 */
async function run(words, input, variables) {
  const child = childProcess.spawn(EXECUTABLE, words, {env: {...environment(), ...variables}});
  child.stdin.on('error', () => {}).end(input);
  const outputs = [buffer(child.stdout), buffer(child.stderr)];
  const [[status], stdout, stderr] = await Promise.all([once(child, 'close'), ...outputs]);
  return checked({status, stdout, stderr});
}

/** Only its owner can enter it. */
function makeFolder() {
  return fs.mkdtempSync(path.join(os.tmpdir(), 'jostle-'));
}

module.exports = {JostleError, checked, flagsOf, makeFolder, operandOf, run, runSync, withSchemaFiles};
