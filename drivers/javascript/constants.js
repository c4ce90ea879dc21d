// The strings, numbers and member names that a piece of code holds or names. Finding them runs none of that code.
'use strict';

/**
 * @typedef {import('./tokens.js').Token} Token
 * @typedef {string | number} Constant
 */

const LONGEST_STRING = 100;
const MOST_CONSTANTS_OF_A_NAME = 64;
const LONGEST_DEFINITION = 4000;
const SECRET_NAME = /secret|passw|token$|credential|(api|access|private|signing)_?key/i;
const BUILT_IN_MEMBER = /^(length|prototype|constructor|exports|__proto__)$/;
const BEFORE_BLOCK = /^([){};]|=>|else|try|finally|do)$/;
const START_OF_DATA = /^([-[{]|new|Object)$/;
const START_OF_FUNCTION = /^(\(|function|async|class|require)$/;

/** @param {Token} token */
function depthChangeOf({kind, text}) {
  return kind === 'sign' ? Number('([{'.includes(text)) - Number(')]}'.includes(text)) : 0;
}

class Constants {
  /** @type {Token[]} */
  #tokens;
  /** @type {Set<number>} The tokens that name a member of an object literal or of a destructuring pattern. */
  #keys = new Set();
  /** @type {Map<string, number>} For a name that is given data, the first token of that. */
  #definitions = new Map();
  /** @type {Map<number, number[]>} For the brace of a switch, its labels, which are compared there. */
  #labels = new Map();

  /** @param {Token[]} tokens */
  constructor(tokens) {
    this.#tokens = tokens;
    /** @type {number[]} The brackets that are open. */
    const open = [];
    for (const [at, token] of tokens.entries()) {
      const change = depthChangeOf(token);
      if (change > 0) open.push(at);
      if (change < 0) open.pop();
      if (token.kind !== 'name') continue;
      const bracket = open.at(-1) ?? -1;
      if (this.#text(bracket) === '{' && !this.#isBlock(bracket)) {
        if (/^[{,]$/.test(this.#text(at - 1))) this.#keys.add(at);
      } else if (token.text === 'case' && this.#text(at - 1) !== '.') {
        if (!this.#labels.get(bracket)?.push(at + 1)) this.#labels.set(bracket, [at + 1]);
      }
      if (this.#definitions.has(token.text)) continue;
      if (this.#isDefinition(at, open.length)) this.#definitions.set(token.text, at + 2);
    }
  }

  /**
   * @param {number} first
   * @param {number} end
   * @param {(name: string) => Constant[] | undefined} imported What a name stands for that this file does not define.
   * @returns {Constant[]} Of these tokens, in their order.
   */
  between(first, end, imported) {
    /** @type {Constant[]} */
    const found = [];
    for (let at = first; at < end; at += 1) {
      const {kind, text} = this.#tokens[at];
      found.push(...this.#at(at));
      const isUse = kind === 'name' && this.#text(at + 1) !== '=' && !this.#keys.has(at);
      if (isUse) found.push(...this.named(text) ?? imported(text) ?? []);
      for (const label of this.#labels.get(at) ?? []) {
        let last = label + Number(this.#text(label) === '-');
        while (this.#text(last + 1) === '.') last += 2;
        found.push(...this.between(label, last + 1, imported));
      }
    }
    return [...new Set(found)];
  }

  /**
   * @param {string} name
   * @returns {Constant[] | undefined} Those of its definition, without the bodies of functions.
   */
  named(name) {
    const first = this.#definitions.get(name);
    if (first === undefined) return undefined;
    const end = Math.min(this.#tokens.length, first + LONGEST_DEFINITION);
    const found = [];
    let depth = 0;
    let bodyDepth = Infinity;
    for (let at = first; at < end && depth >= 0 && found.length < MOST_CONSTANTS_OF_A_NAME; at += 1) {
      const token = this.#tokens[at];
      const isNextStatement = at > first && token.kind === 'name' && token.line > this.#tokens[at - 1].line;
      if (depth === 0 && (token.text === ';' || token.text === ',' || isNextStatement)) break;
      if (this.#isBlock(at)) bodyDepth = Math.min(bodyDepth, depth);
      if (bodyDepth === Infinity) found.push(...this.#at(at));
      depth += depthChangeOf(token);
      if (depth <= bodyDepth) bodyDepth = Infinity;
    }
    return found;
  }

  /** @param {number} at */
  #text(at) {
    return this.#tokens[at]?.text ?? '';
  }

  /** @param {number} at */
  #isBlock(at) {
    return this.#text(at) === '{' && BEFORE_BLOCK.test(this.#text(at - 1));
  }

  /**
   * `const OPS = [...]`, `MOST: 20`, or at the top level `const Order = object({...})`.
   * @param {number} at
   * @param {number} depth
   */
  #isDefinition(at, depth) {
    const sign = this.#text(at + 1);
    const value = this.#tokens[at + 2];
    if (!value || (sign !== '=' && sign !== ':')) return false;
    const name = this.#text(at);
    if (name.length < 2 || SECRET_NAME.test(name) || (sign === ':' && !/^[A-Z]/.test(name))) return false;
    if (value.kind === 'name' && depth === 0) return !START_OF_FUNCTION.test(value.text);
    return START_OF_DATA.test(value.text) || (value.kind !== 'name' && value.kind !== 'sign');
  }

  /**
   * @param {number} at
   * @returns {Constant[]}
   */
  #at(at) {
    const {kind, text} = this.#tokens[at];
    const previous = this.#text(at - 1);
    if (kind === 'sign') return [];
    if (kind === 'name') {
      const isRead = (previous === '.' || previous === '?.') && this.#text(at + 1) !== '(';
      return this.#keys.has(at) || (isRead && !BUILT_IN_MEMBER.test(text)) ? [text] : [];
    }
    if (/^([:=]|[=!]==?)$/.test(previous) && SECRET_NAME.test(this.#text(at - 2))) return [];
    if (kind === 'number') {
      const number = Number(text.replace(/_|n$/g, ''));
      return Number.isFinite(number) ? [previous === '-' ? -number : number] : [];
    }
    if (kind === 'pattern') return text.replace(/\\.|\[.*?\]|\(\?<\w+>|\/\w*$/g, ' ').match(/[a-z_][\w-]+/gi) ?? [];
    const isPlain = /^(["'`])[^\\\n]*\1$/.test(text) && text.length <= LONGEST_STRING + 2;
    return isPlain && !this.#isNameOfType(at) ? [text.slice(1, -1)] : [];
  }

  /**
   * As in `typeof rule.per === 'number'`.
   * @param {number} at
   */
  #isNameOfType(at) {
    if (!/^[=!]==?$/.test(this.#text(at - 1))) return false;
    let operand = at - 2;
    while (/^\??\.$/.test(this.#text(operand - 1))) operand -= 2;
    return this.#text(operand - 1) === 'typeof';
  }
}

module.exports = {Constants};
