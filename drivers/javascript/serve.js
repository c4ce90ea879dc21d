// Answers batches.
'use strict';

const {performance} = require('node:perf_hooks');
const {takeCounts} = require('./inspector.js');
const {Watcher} = require('./watcher.js');

/**
 * @typedef {import('./caller.js').Caller} Caller
 * @typedef {import('./channel.js').Case} Case
 * @typedef {import('./channel.js').Channel} Channel
 */

const Watch = {NOTHING: 0, NEWS: 1, ALL: 2};
const BATCH_MILLISECONDS = 50;

/**
 * Answers the first cases, as long as their coverage can be taken together.
 * @param {Channel} channel
 * @param {Caller} caller
 * @param {Case[]} cases
 * @returns {Promise<Case[]>} Those.
 */
async function answerSome(channel, caller, cases) {
  const deadline = performance.now() + BATCH_MILLISECONDS;
  let answered = 0;
  for (const {watch, bytes} of cases) {
    if (answered > 0 && (watch !== cases[0].watch || watch === Watch.ALL || performance.now() > deadline)) break;
    const {kind, number = 0, body} = await caller.answer(bytes);
    channel.send(kind, number, body);
    const flushing = channel.output.flush?.();
    if (flushing) await flushing;
    answered += 1;
  }
  return cases.slice(0, answered);
}

/**
 * Returns at the end of the input.
 * @param {Channel} channel
 * @param {Caller} caller
 */
async function serve(channel, caller) {
  /** @type {Watcher | undefined} */
  let watcher;
  let wasWatched = false;
  channel.send('ready', 0);
  for (let batch; (batch = await channel.nextBatch());) {
    const {watch} = batch.cases[0];
    if (watch !== Watch.NOTHING && !wasWatched) takeCounts();
    wasWatched = watch !== Watch.NOTHING;
    caller.timeout = batch.timeout;
    const answered = await answerSome(channel, caller, batch.cases);
    if (wasWatched) {
      channel.send('measuring', 0);
      watcher ??= new Watcher(channel, caller);
      await (watch === Watch.ALL ? watcher.tellAll(answered[0]) : watcher.tellNews(answered));
    }
    channel.send(watcher?.hasGrownSlow ? 'last' : 'done', answered.length);
  }
}

module.exports = {serve};
