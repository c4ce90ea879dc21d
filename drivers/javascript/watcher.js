// Tells which cases have reached new code.
//
// Taking V8's counts costs as much as many cases, so it is done for a whole batch. Only if that has reached new code
// are its cases called again, to find by bisection the earliest that do so. A case is told with what such a second
// call reaches. That leaves out code which runs once in a process, and would go to whichever case came first.
'use strict';

const {Coverage} = require('./coverage.js');

/**
 * @typedef {import('./caller.js').Caller} Caller
 * @typedef {import('./channel.js').Case} Case
 * @typedef {import('./channel.js').Channel} Channel
 * @typedef {import('./script.js').Segment} Segment
 */

/** Code behind a cache is new to every batch, and no second call reaches it. */
const MOST_SEARCHES_IN_VAIN = 16;

class Watcher {
  #channel;
  #caller;
  #coverage;
  /** @type {Set<Segment>} What is no longer news. */
  #known = new Set();
  /** @type {Map<Segment, number>} */
  #searchesInVain = new Map();
  /** @type {Set<Segment>} All that any case was told with. */
  #described = new Set();

  /**
   * @param {Channel} channel
   * @param {Caller} caller
   */
  constructor(channel, caller) {
    this.#channel = channel;
    this.#caller = caller;
    this.#coverage = new Coverage(caller.subject);
  }

  get hasGrownSlow() {
    return this.#coverage.hasGrownSlow;
  }

  /** @param {Case[]} cases All that have run since the counts were last taken. */
  async tellNews(cases) {
    const news = this.#unknown(this.#coverage.take());
    await this.#search(cases, news);
    for (const segment of this.#unknown(news)) {
      const searches = (this.#searchesInVain.get(segment) ?? 0) + 1;
      this.#searchesInVain.set(segment, searches);
      if (searches === MOST_SEARCHES_IN_VAIN) this.#known.add(segment);
    }
  }

  /** @param {Case} only The one that has run since the counts were last taken. */
  async tellAll(only) {
    const reached = this.#coverage.take();
    const isSettled = reached.every((segment) => this.#described.has(segment));
    this.#tell(only, isSettled ? reached : await this.#repeat([only]));
  }

  /**
   * @param {Case[]} cases
   * @param {Segment[]} reached At least what they reach together.
   */
  async #search(cases, reached) {
    if (cases.length === 0 || this.#unknown(reached).length === 0) return;
    const first = cases.slice(0, Math.ceil(cases.length / 2));
    const again = await this.#repeat(first);
    if (first.length > 1) {
      await this.#search(first, again);
    } else if (this.#unknown(again).length > 0) {
      this.#tell(first[0], again);
      for (const segment of again) this.#known.add(segment);
    }
    await this.#search(cases.slice(first.length), reached);
  }

  /** @param {Case[]} cases */
  async #repeat(cases) {
    this.#channel.send('measuring', 0);
    for (const {bytes} of cases) await this.#caller.repeat(bytes);
    await this.#channel.output.flush?.();
    return this.#coverage.take();
  }

  /** @param {Segment[]} segments */
  #unknown(segments) {
    return segments.filter((segment) => !this.#known.has(segment));
  }

  /**
   * @param {Case} told
   * @param {Segment[]} segments
   */
  #tell({index}, segments) {
    const sites = segments.filter((segment) => !this.#described.has(segment));
    for (const site of sites) this.#described.add(site);
    this.#channel.send('coverage', index, JSON.stringify({
      edges: [...new Set(segments.map(({edge}) => edge))],
      sites: sites.map((site) => this.#coverage.describe(site)),
    }));
  }
}

module.exports = {Watcher};
