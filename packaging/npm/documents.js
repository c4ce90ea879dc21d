// JSON texts for tests of one's own.
'use strict';

const fs = require('node:fs');
const path = require('node:path');
const {checked, flagsOf, makeFolder, operandOf, runSync} = require('./command.js');

const COMMAND_ONLY = ['encoding', 'explain', 'list', 'out'];

/**
 * @param {string[]} words
 * @param {string | Uint8Array} input
 * @returns {string[]} The files that the command writes.
 */
function written(words, input) {
  const folder = makeFolder();
  try {
    checked(runSync([...words, `--out=${folder}`], input));
    return fs.readdirSync(folder).sort().map((name) => fs.readFileSync(path.join(folder, name), 'utf8'));
  } finally {
    fs.rmSync(folder, {recursive: true});
  }
}

/** @type {import('./index.js').mutants} */
function mutants(document, options) {
  const {operand, input} = operandOf(document);
  return written(['mutate', operand, ...flagsOf({...options, seed: options?.seed ?? 0}, COMMAND_ONLY)], input);
}

/** @type {import('./index.js').spellings} */
function spellings(document, options = {}) {
  const {operand, input} = operandOf(document);
  return written(['respell', operand, ...flagsOf(options, COMMAND_ONLY)], input);
}

/** @type {import('./index.js').generate} */
function generate(size, options) {
  const flags = flagsOf({...options, size, seed: options?.seed ?? 0}, [...COMMAND_ONLY, 'count']);
  return written(['generate', ...flags], '')[0];
}

module.exports = {generate, mutants, spellings};
