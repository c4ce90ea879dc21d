// Run by test_call_javascript.py.
'use strict';

const assert = require('node:assert/strict');
const test = require('node:test');
const {Script} = require('../../../drivers/javascript/script.js');

/** The constants of the last line. */
function constantsOf(source) {
  const script = new Script(source, 0);
  const ranges = [{startOffset: source.lastIndexOf('\n') + 1, endOffset: source.length, count: 1}];
  const reached = script.reachedIn([{ranges, isBlockCoverage: true}]);
  return [...new Set(reached.flatMap((segment) => script.constantsOf(segment, () => [])))];
}

for (const [behaviour, source, expected] of [
  ['members are, but no methods', 'rule.op.trim() === "limit" && rule?.per > -7_340', ['op', 'limit', 'per', -7340]],
  ['the name of a type is not', 'typeof rule.per === "number" || kind === "string"', ['per', 'string']],
  ['a comment is not', 'a / b; /* "no" */ c / 0x10 // "no"', [16]],
  ['the words of a pattern are', 'if (/^(daily|weekly)["/]\\d$/iu.test(a)) b("next")', ['daily', 'weekly', 'next']],
  ['what a template substitutes is', 'f(`a ${{b: `c`}.d} "e"`, "f")', ['b', 'c', 'd', 'f']],
  ['those of a named table are', 'const OPS = {add(a) { return "no"; }, neg: 2};\nOPS[op]', ['add', 'neg', 2]],
  ['a destructured member is', 'const {window, op} = rule;\nuse(window)', ['window']],
  ['a member in a variable is', 'function f() { const w = rule.window;\nuse(w)', ['window']],
  ['a secret is not', 'const API_KEY = "abc";\nkey === API_KEY || user.password === "def"', ['password']],
]) {
  test(`among the constants, ${behaviour}`, () => assert.deepEqual(constantsOf(source), expected));
}

test('any text can be read', () => {
  for (const source of ['', '`${', '}', '"', '/*', '/[', '\ud800', '#!/bin/node', 'case', 'a = ']) {
    assert.ok(Array.isArray(constantsOf(source)));
  }
});
