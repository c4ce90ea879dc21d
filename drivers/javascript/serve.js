// Answers batches, and tells which of their cases reached new code.
'use strict';

const {performance} = require('node:perf_hooks');
const {takeCoverage} = require('./coverage.js');

/**
 * @typedef {import('./caller.js').Caller} Caller
 * @typedef {import('./channel.js').Case} Case
 * @typedef {import('./channel.js').Channel} Channel
 * @typedef {import('./segments.js').Segment} Segment
 */

const Watch = {NOTHING: 0, NEWS: 1, ALL: 2};
const BATCH_MILLISECONDS = 50;

class Session {
  #channel;
  #caller;
  /** @type {Set<Segment>} Reached by a case that was watched for news. */
  #known = new Set();
  /** @type {Set<Segment>} */
  #described = new Set();
  /** How the code was watched that has run since V8's counts were last taken. */
  #counted = /** @type {number | undefined} */ (Watch.NOTHING);

  /**
   * @param {Channel} channel
   * @param {Caller} caller
   */
  constructor(channel, caller) {
    this.#channel = channel;
    this.#caller = caller;
  }

  /** @param {Case[]} cases */
  async answer(cases) {
    const deadline = performance.now() + BATCH_MILLISECONDS;
    /** @type {Segment[][]} */
    const reached = [];
    let answered = 0;
    for (const {index, watch, bytes} of cases) {
      if (this.#counted === Watch.NEWS && watch !== Watch.NEWS) reached.push(this.#take());
      if (this.#counted === Watch.NOTHING && watch !== Watch.NOTHING) this.#take();
      this.#counted = watch;
      const {kind, number = 0, body} = await this.#caller.answer(bytes);
      this.#channel.send(kind, number, body);
      if (watch === Watch.ALL) this.#tell(index, this.#take());
      const flushing = this.#channel.output.flush?.();
      if (flushing) await flushing;
      answered += 1;
      if (performance.now() > deadline) break;
    }
    if (this.#counted === Watch.NEWS) reached.push(this.#take());
    await this.#findNews(cases.slice(0, answered).filter(({watch}) => watch === Watch.NEWS), reached.flat());
    this.#channel.send('done', answered);
  }

  #take() {
    this.#counted = undefined;
    return takeCoverage();
  }

  /**
   * Taking the counts costs as much as many cases, so it is done for a whole batch. If that has reached new code, the
   * earliest cases that do so are found by bisection.
   * @param {Case[]} cases
   * @param {Segment[]} reached By all of them together.
   */
  async #findNews(cases, reached) {
    const news = this.#unknown(reached);
    if (news.length === 0) return;
    if (this.#counted !== undefined) this.#take();
    const first = cases.slice(0, Math.ceil(cases.length / 2));
    for (const {bytes} of first) await this.#caller.repeat(bytes);
    const again = this.#take();
    if (first.length > 1) {
      await this.#findNews(first, again);
    } else if (this.#unknown(again).length > 0) {
      this.#tell(first[0].index, again);
      for (const segment of again) this.#known.add(segment);
    }
    if (cases.length > 1) await this.#findNews(cases.slice(first.length), news);
    // Also what no case has reached again, such as code that runs only once.
    for (const segment of news) this.#known.add(segment);
  }

  /** @param {Segment[]} segments */
  #unknown(segments) {
    return segments.filter((segment) => !this.#known.has(segment));
  }

  /**
   * @param {number} index
   * @param {Segment[]} segments
   */
  #tell(index, segments) {
    const sites = segments.filter((segment) => !this.#described.has(segment));
    for (const site of sites) this.#described.add(site);
    this.#channel.send('coverage', index, JSON.stringify({
      edges: [...new Set(segments.map(({edge}) => edge))],
      sites: sites.map(({edge, file, line, constants}) => ({edge, file, lines: [line], constants})),
    }));
  }
}

/**
 * Returns at the end of the input.
 * @param {Channel} channel
 * @param {Caller} caller
 */
async function serve(channel, caller) {
  const session = new Session(channel, caller);
  channel.send('ready', 0);
  for (let cases; (cases = await channel.nextBatch());) await session.answer(cases);
}

module.exports = {serve};
