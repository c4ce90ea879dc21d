// JSON texts for tests of one's own.
'use strict';

const fs = require('node:fs');
const path = require('node:path');
const {checked, flagsOf, makeFolder, operandOf, runSync, withSchemaFiles} = require('./command.js');

const COMMAND_ONLY = ['encoding', 'explain', 'list', 'out'];

/**
 * @param {string[]} words
 * @param {object} options
 * @param {string | Uint8Array} input
 * @param {string[]} refused
 * @returns {string[]} The files that the command writes.
 */
function written(words, options, input, refused = COMMAND_ONLY) {
  const folder = makeFolder();
  try {
    const out = path.join(folder, 'out');
    fs.mkdirSync(out);
    checked(runSync([...words, ...flagsOf(withSchemaFiles(options, folder), refused), `--out=${out}`], input));
    return fs.readdirSync(out).sort().map((name) => fs.readFileSync(path.join(out, name), 'utf8'));
  } finally {
    fs.rmSync(folder, {recursive: true});
  }
}

/** @type {import('./index.js').mutants} */
function mutants(document, options) {
  const {operand, input} = operandOf(document);
  return written(['mutate', operand], {...options, seed: options?.seed ?? 0}, input);
}

/** @type {import('./index.js').spellings} */
function spellings(document, options = {}) {
  const {operand, input} = operandOf(document);
  return written(['respell', operand], options, input);
}

/** @type {import('./index.js').generate} */
function generate(size, options) {
  return written(['generate'], {...options, size, seed: options?.seed ?? 0}, '', [...COMMAND_ONLY, 'count'])[0];
}

/** @type {import('./index.js').documents} */
function documents(schema, options) {
  const all = {...options, schema, count: options?.count ?? 10, seed: options?.seed ?? 0};
  return written(['generate'], all, '').map((text) => text.replace(/\n$/, ''));
}

module.exports = {documents, generate, mutants, spellings};
