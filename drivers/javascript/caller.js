// Calls the function with one input, and decides what came of it.
'use strict';

const {performance} = require('node:perf_hooks');
// Taken now, because a test may replace the timers with mocks.
const {setImmediate: nextTurn, setTimeout: sleep} = require('node:timers/promises');
const {types} = require('node:util');
const {ARGUMENT_MAKERS, answerWith} = require('./answer.js');
const {LEAVING, runAs} = require('./intercept.js');
const {headingOf, stackOf} = require('./stack.js');

/**
 * @typedef {import('./answer.js').Answer} Answer
 * @typedef {import('./channel.js').Output} Output
 * @typedef {object} Subject
 * @property {(input: any) => unknown} call
 * @property {string} source The function's own text.
 * @property {string} file The file through which the user has named it.
 * @property {import('./answer.js').Pass} pass
 * @property {(thrown: unknown) => boolean} [isRefusal]
 * @property {(action: () => void, milliseconds: number) => void} [limitTime] Runs the action, but may break it off.
 */

// A case is given time to finish the timers and the I/O that it leaves behind. So that a function which always leaves
// some is not slow, that time comes out of an allowance. All are in milliseconds.
const LONGEST_WAIT = 100;
const FIRST_ALLOWANCE = 500;
const ALLOWANCE_PER_CASE = 0.05;

/** @type {Output} */
const NOWHERE = {write() {}, die() {}};

const activeResources = () => /** @type {any} */ (process).getActiveResourcesInfo().length;

/** @param {any} generator Its code runs only when it is read. */
async function collect(generator) {
  const items = [];
  for await (const item of generator) items.push(item);
  return items;
}

/**
 * stack.js cuts a stack at this name.
 * @param {Subject} subject
 * @param {unknown} input
 * @param {Run} run
 */
function callUnderTest({call}, input, run) {
  try {
    const returned = call(input);
    const result = /** @type {any} */ (types.isGeneratorObject(returned) ? collect(returned) : returned);
    if (typeof result?.then !== 'function') run.return(result);
    else Promise.resolve(result).then((value) => run.return(value), (thrown) => run.throw(thrown));
  } catch (thrown) {
    run.throw(thrown);
  }
}

/** One call, with all that it has started. */
class Run {
  /** @type {Answer | undefined} */
  answer;
  /** It has exited or crashed, so a process of its own would do nothing more. */
  isOver = false;
  isAnswered = false;
  onAnswer = () => {};
  #output;
  #isRefusal;

  /**
   * @param {Output} output
   * @param {Subject['isRefusal']} isRefusal
   */
  constructor(output, isRefusal) {
    this.#output = output;
    this.#isRefusal = isRefusal;
  }

  /** @param {unknown} result */
  return(result) {
    if (!this.isOver) this.#settle(answerWith(result));
  }

  /** @param {unknown} thrown */
  throw(thrown) {
    if (this.isOver) return;
    if (this.#isRefusal?.(thrown)) this.#settle({kind: 'refused', body: headingOf(thrown)});
    else this.fail(thrown);
  }

  /** @param {Uint8Array} bytes */
  print(bytes) {
    if (!this.isOver) this.#output.write(bytes);
  }

  /** @param {number} status */
  exit(status) {
    if (this.isOver) return;
    this.isOver = true;
    if (this.isAnswered) this.#output.die(status);
    else this.#settle({kind: 'exited', number: status});
  }

  /** @param {unknown} thrown */
  fail(thrown) {
    if (this.isOver || thrown === LEAVING) return;
    if (this.isAnswered) {
      // Too late for an answer. jostle traces such a death back to its case.
      this.print(Buffer.from(`\n${stackOf(thrown)}\nNode.js ${process.version}\n`));
      this.exit(1);
    } else {
      this.isOver = true;
      this.#settle({kind: 'raised', body: stackOf(thrown)});
    }
  }

  /** @param {Answer} answer */
  #settle(answer) {
    this.answer = answer;
    this.onAnswer();
  }
}

class Caller {
  #output;
  /** How long jostle waits for a call, in milliseconds. */
  timeout = 0;
  #allowance = FIRST_ALLOWANCE;

  /**
   * @param {Output} output
   * @param {Subject} subject
   */
  constructor(output, subject) {
    this.#output = output;
    /** @readonly */
    this.subject = subject;
  }

  /**
   * @param {Buffer} bytes
   * @returns {Promise<Answer>} It never settles if the function hangs.
   */
  answer(bytes) {
    return this.#call(bytes, this.#output);
  }

  /**
   * Only for the coverage that it leaves.
   * @param {Buffer} bytes
   */
  async repeat(bytes) {
    await this.#call(bytes, NOWHERE);
  }

  /**
   * @param {Buffer} bytes
   * @param {Output} output
   * @returns {Promise<Answer>}
   */
  async #call(bytes, output) {
    const {pass, isRefusal, limitTime = (action) => action()} = this.subject;
    /** @type {unknown} */
    let input;
    try {
      input = ARGUMENT_MAKERS[pass](bytes);
    } catch (error) {
      return {kind: 'unsent', body: headingOf(error)};
    }
    this.#allowance += ALLOWANCE_PER_CASE;
    const resources = this.#allowance >= LONGEST_WAIT ? activeResources() : undefined;
    const run = new Run(output, isRefusal);
    runAs(run, () => limitTime(() => callUnderTest(this.subject, input, run), this.timeout));
    if (!run.answer) await new Promise((resolve) => { run.onAnswer = () => resolve(undefined); });
    // Node tells of a floating rejection only between two turns of its event loop.
    await nextTurn();
    if (resources !== undefined && activeResources() > resources) await this.#awaitLeftovers(run, resources);
    run.isAnswered = true;
    return /** @type {Answer} */ (run.answer);
  }

  /**
   * @param {Run} run
   * @param {number} resources How many were active before it.
   */
  async #awaitLeftovers(run, resources) {
    const start = performance.now();
    while (!run.isOver && activeResources() > resources && performance.now() - start < LONGEST_WAIT) {
      await sleep(1);
      await nextTurn();
    }
    this.#allowance -= performance.now() - start;
  }
}

module.exports = {Caller};
