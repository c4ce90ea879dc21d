// See index.d.ts.
'use strict';

const {fuzz, probe} = require('./checks.js');
const {JostleError} = require('./command.js');
const {documents, generate, mutants, spellings} = require('./documents.js');
const {startCounting} = require('./javascript/inspector.js');

// Now, because an earlier test may call the function before fuzz() does.
startCounting();

module.exports = {JostleError, documents, fuzz, generate, mutants, probe, spellings};
