// From a case's bytes to the function's argument, and from its result to a frame.
'use strict';

const {types} = require('node:util');
const {toJson} = require('./to_json.js');

/**
 * @typedef {keyof typeof ARGUMENT_MAKERS} Pass
 * @typedef {{kind: string, number?: number, body?: string | Uint8Array}} Answer
 */

const utf8 = new TextDecoder('utf-8', {fatal: true, ignoreBOM: true});

/** Each throws if the bytes cannot be passed in its form. */
const ARGUMENT_MAKERS = {
  text: (/** @type {Buffer} */ bytes) => utf8.decode(bytes),
  // A copy with memory of its own: the function may change it, or look at all of its `buffer`.
  bytes: (/** @type {Buffer} */ bytes) => Buffer.from(new Uint8Array(bytes).buffer),
  value: (/** @type {Buffer} */ bytes) => JSON.parse(utf8.decode(bytes)),
};

/**
 * @param {string} name
 * @returns {name is Pass}
 */
function isPass(name) {
  return Object.hasOwn(ARGUMENT_MAKERS, name);
}

/**
 * @param {unknown} result
 * @returns {Answer}
 */
function answerWith(result) {
  if (typeof result === 'string' || types.isUint8Array(result)) return {kind: 'text', body: result};
  return {kind: 'value', body: toJson(result)};
}

module.exports = {ARGUMENT_MAKERS, answerWith, isPass};
