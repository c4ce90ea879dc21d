// A script's code as segments, each of which is an edge. V8 joins neighbouring blocks that have the same count, so its
// ranges differ from one run to the next. Segments depend only on the source.
'use strict';

const {Constants} = require('./constants.js');
const {tokensOf} = require('./tokens.js');

/**
 * @typedef {import('./constants.js').Constant} Constant
 * @typedef {{edge: number, script: Script, line: number, start: number, first: number, end: number}} Segment
 *   `start` is an offset in the source, and `first` and `end` count tokens.
 */

const BEFORE_BRANCH = /^([{});?:]|&&|\|\||\?[?.]|=>|else)$/;
const OPENING_SIGN = /^([[{(!-]|\+\+|--|\.\.\.)$/;
const BEFORE_SPECIFIER = /^(from|import|require\(|import\()$/;

class Script {
  /** @type {Segment[]} */
  #segments = [];
  #constants;
  /** @type {string[]} What it imports or requires. */
  specifiers = [];

  /**
   * @param {string} source
   * @param {number} firstEdge
   */
  constructor(source, firstEdge) {
    const tokens = tokensOf(source);
    this.#constants = new Constants(tokens);
    let mayBranch = true;
    for (const [at, {kind, text, start, line}] of tokens.entries()) {
      const previous = tokens[at - 1];
      mayBranch ||= line > previous.line || BEFORE_BRANCH.test(previous.text);
      if (mayBranch && (kind !== 'sign' || OPENING_SIGN.test(text))) {
        mayBranch = false;
        this.#begin({edge: (firstEdge + at) >>> 0, script: this, line, start, first: at, end: tokens.length});
      }
      if (kind !== 'string' || at < 1) continue;
      const call = previous.text === '(' ? tokens[at - 2]?.text : '';
      if (BEFORE_SPECIFIER.test(call + previous.text)) this.specifiers.push(text.slice(1, -1));
    }
  }

  /**
   * @param {import('node:inspector').Profiler.FunctionCoverage[]} functions V8 lists each after those around it.
   * @returns {Segment[]} In the order of the source.
   */
  reachedIn(functions) {
    const reached = new Uint8Array(this.#segments.length);
    for (const {ranges, isBlockCoverage} of functions) {
      for (const {startOffset, endOffset, count} of ranges) {
        const first = this.#countBefore(startOffset);
        const end = this.#countBefore(endOffset);
        reached.fill(count > 0 ? 1 : 0, first, end);
        // It was compiled before the counting began, so all that is known is that it was entered.
        if (!isBlockCoverage) reached.fill(0, first + 1, end);
      }
    }
    const segments = [];
    for (let at = -1; (at = reached.indexOf(1, at + 1)) >= 0;) segments.push(this.#segments[at]);
    return segments;
  }

  /**
   * @param {Segment} segment
   * @param {() => Script[]} imports
   * @returns {Constant[]}
   */
  constantsOf({first, end}, imports) {
    return this.#constants.between(first, end, (name) =>
      imports().map((script) => script.#constants.named(name)).find(Boolean));
  }

  /** @param {Segment} segment */
  #begin(segment) {
    const last = this.#segments.at(-1);
    if (last) last.end = segment.first;
    this.#segments.push(segment);
  }

  /** @param {number} offset */
  #countBefore(offset) {
    let low = 0;
    for (let high = this.#segments.length; low < high;) {
      const middle = (low + high) >>> 1;
      if (this.#segments[middle].start < offset) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

module.exports = {Script};
