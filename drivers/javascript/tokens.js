// Splits source code into tokens. It never fails: what it misreads costs a constant or a line, and nothing more.
'use strict';

/**
 * @typedef {'name' | 'number' | 'string' | 'pattern' | 'sign'} TokenKind
 * @typedef {{kind: TokenKind, text: string, start: number, line: number}} Token
 */

const TOKEN = new RegExp([
  /(\s+|\/\/.*|\/\*[^]*?\*\/|^#!.*)/,
  /([\p{ID_Start}$_#][\p{ID_Continue}$]*)/u,
  /(0[box][\da-f_]+n?|\.?\d[\d_]*\.?[\d_]*(?:e[-+]?\d+)?n?)/,
  /("[^"\\\n]*(?:\\[^][^"\\\n]*)*"|'[^'\\\n]*(?:\\[^][^'\\\n]*)*')/,
  /=>|\.\.\.|\?\.(?!\d)|[=!]==?|[<>]=|&&|\|\||\?\?|\+\+|--|[^]/,
].map(({source}) => source).join('|'), 'iuy');
const PATTERN = /\/(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/[\\\n])+\/[a-z]*/y;
/** From the backtick, or from the brace that ends a substitution. */
const TEMPLATE_PART = /[`}][^`\\$]*(?:(?:\\[^]|\$(?!\{))[^`\\$]*)*(?:`|\$\{)/y;
const WORD_BEFORE_OPERAND = /^(return|typeof|case|in|of|else|void|throw|yield|await|do)$/;

/**
 * @param {RegExp} sticky
 * @param {string} source
 * @param {number} start
 */
function matchAt(sticky, source, start) {
  sticky.lastIndex = start;
  return sticky.exec(source);
}

/** @param {Token | undefined} previous */
function expectsOperand(previous) {
  if (!previous) return true;
  if (previous.kind === 'sign') return !/^([)\]]|\+\+|--)$/.test(previous.text);
  return WORD_BEFORE_OPERAND.test(previous.text) || previous.text.endsWith('${');
}

/**
 * @param {string} source
 * @returns {Token[]} Without spaces and comments. Each part of a template is a string.
 */
function tokensOf(source) {
  /** @type {Token[]} */
  const tokens = [];
  /** @type {boolean[]} For each open brace, whether it is a template's. */
  const braces = [];
  let line = 1;
  let lineEnd = source.indexOf('\n');
  for (let start = 0; start < source.length;) {
    const [whole, blank, name, number, string] = /** @type {RegExpExecArray} */ (matchAt(TOKEN, source, start));
    let text = whole;
    /** @type {TokenKind} */
    let kind = name ? 'name' : number ? 'number' : string ? 'string' : 'sign';
    if (text === '{') {
      braces.push(false);
    } else if (text === '`' || (text === '}' && braces.pop())) {
      text = matchAt(TEMPLATE_PART, source, start)?.[0] ?? text;
      kind = 'string';
      if (text.endsWith('${')) braces.push(true);
    } else if (text === '/' && expectsOperand(tokens.at(-1))) {
      text = matchAt(PATTERN, source, start)?.[0] ?? text;
      if (text !== '/') kind = 'pattern';
    }
    for (; lineEnd >= 0 && lineEnd < start; lineEnd = source.indexOf('\n', lineEnd + 1)) line += 1;
    if (!blank) tokens.push({kind, text, start, line});
    start += text.length;
  }
  return tokens;
}

module.exports = {tokensOf};
