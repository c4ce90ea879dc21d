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
const DOT = /^\??\.$/;
const BEFORE_BLOCK = /^([){};]|=>|else|try|finally|do)$/;
const START_OF_DATA = /^([-[{]|new|Object)$/;
const START_OF_FUNCTION = /^(\(|function|async|class|require)$/;

/** @param {Token} token */
function depthChangeOf({kind, text}) {
  return kind === 'sign' ? Number('([{'.includes(text)) - Number(')]}'.includes(text)) : 0;
}

/**
 * @template Key
 * @param {Map<Key, number[]>} lists
 * @param {Key} key
 * @param {number} item
 */
function append(lists, key, item) {
  if (!lists.get(key)?.push(item)) lists.set(key, [item]);
}

class Constants {
  /** @type {Token[]} */
  #tokens;
  /** @type {Set<number>} The tokens that name a member of an object literal or of a destructuring pattern. */
  #keys = new Set();
  /** @type {Map<string, number[]>} For each place where a name is given data, the first token of that. */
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
        // After `const {window} = rule`, the variable stands for the member.
        if (this.#keys.has(at) && /^[,}=]$/.test(this.#text(at + 1))) append(this.#definitions, token.text, at);
      } else if (token.text === 'case' && this.#text(at - 1) !== '.') {
        append(this.#labels, bracket, at + 1);
      }
      if (this.#isDefinition(at, open.length)) append(this.#definitions, token.text, at + 2);
    }
  }

  /**
   * @param {number} first
   * @param {number} end
   * @param {(name: string) => Constant[] | undefined} imported What a name stands for in imported files.
   * @returns {Constant[]} Of these tokens, in their order.
   */
  between(first, end, imported) {
    /** @type {Constant[]} */
    const found = [];
    for (let at = first; at < end; at += 1) {
      const {kind, text} = this.#tokens[at];
      found.push(...this.#at(at));
      const isUse = kind === 'name' && this.#text(at + 1) !== '=' && !this.#keys.has(at);
      // A capital marks what is likely to be a constant, and not another variable or member of the same name.
      const isConstant = /^[A-Z]/.test(text);
      if (isUse && isConstant) found.push(...imported(text) ?? []);
      const isVariable = isConstant || !DOT.test(this.#text(at - 1));
      if (isUse && isVariable) found.push(...this.named(text, at) ?? []);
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
   * @param {number} use Scopes are not known, so the last definition before this token counts, or else the first.
   * @returns {Constant[] | undefined} Those of its definition, without the bodies of functions.
   */
  named(name, use = 0) {
    const definitions = this.#definitions.get(name);
    if (!definitions) return undefined;
    const first = definitions.filter((at) => at < use).pop() ?? definitions[0];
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
   * `const OPS = [...]`, `MOST: 20`, `const per = rule.per`, or at the top level `const Order = object({...})`.
   * @param {number} at
   * @param {number} depth
   */
  #isDefinition(at, depth) {
    const sign = this.#text(at + 1);
    const value = this.#tokens[at + 2];
    if (!value || (sign !== '=' && sign !== ':')) return false;
    const name = this.#text(at);
    if (SECRET_NAME.test(name) || (sign === ':' && !/^[A-Z]/.test(name))) return false;
    if (DOT.test(this.#text(at + 3)) && /^(const|let|var)$/.test(this.#text(at - 1))) return true;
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
      const isRead = DOT.test(previous) && this.#text(at + 1) !== '(';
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
    while (DOT.test(this.#text(operand - 1))) operand -= 2;
    return this.#text(operand - 1) === 'typeof';
  }
}

module.exports = {Constants};
