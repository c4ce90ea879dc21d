// What V8 knows of this process: its scripts, and how often each block has run. A process has one set of counts.
'use strict';

const {Session} = require('node:inspector');
const {fileURLToPath} = require('node:url');
const v8 = require('node:v8');

/**
 * @typedef {import('node:inspector').Profiler.ScriptCoverage} ScriptCoverage
 * @typedef {{id: string, file: string, hash: string}} Loaded
 */

const session = new Session();
/** @type {Map<string, Loaded>} By id, those that came from a file. */
const scripts = new Map();
let compiled = 0;

/**
 * A session in its own thread answers at once.
 * @param {string} method
 * @param {object} [parameters]
 * @returns {any}
 */
function ask(method, parameters) {
  let answer;
  let failure;
  session.post(method, parameters, (error, result) => { [failure, answer] = [error, result]; });
  if (failure) throw failure;
  return answer;
}

/** @param {string} name A script's, which may be a path, a URL or anything else. */
function pathOf(name) {
  try {
    return name.startsWith('file:') ? fileURLToPath(name) : name;
  } catch {
    return name;
  }
}

/** A function gets counters for its blocks only if it first runs after this. */
function startCounting() {
  session.connect();
  ask('Profiler.enable');
  ask('Profiler.startPreciseCoverage', {callCount: true, detailed: true});
}

/** V8 does not count the calls of a function that it has optimized, and then leaves out its blocks too. */
function stopOptimizing() {
  v8.setFlagsFromString(parseInt(process.versions.node, 10) < 22 ? '--no-opt' : '--no-opt --no-maglev');
}

function resumeOptimizing() {
  v8.setFlagsFromString('--opt');
}

/** @returns {ScriptCoverage[]} Since they were last taken. */
function takeCounts() {
  return ask('Profiler.takePreciseCoverage').result;
}

/**
 * Only the debugger has a script as it was compiled, after any loader. It stays on, since V8 would drop the
 * counters with it.
 * @returns {Map<string, Loaded>} It grows as more are loaded.
 */
function loadedScripts() {
  if (session.listenerCount('Debugger.scriptParsed') > 0) return scripts;
  session.on('Debugger.scriptParsed', ({params: {scriptId: id, url, hash}}) => {
    compiled += 1;
    const file = pathOf(url);
    if (file && !file.startsWith('node:')) scripts.set(id, {id, file, hash});
  });
  ask('Debugger.enable', {maxScriptsCacheSize: 0});
  ask('Debugger.setSkipAllPauses', {skip: true});
  return scripts;
}

/**
 * @param {Loaded} script
 * @returns {string} Nothing if V8 has dropped it.
 */
function sourceOf({id}) {
  try {
    return ask('Debugger.getScriptSource', {scriptId: id}).scriptSource;
  } catch {
    return '';
  }
}

/** Since loadedScripts() was first called, with those from eval() and new Function(). */
function countCompiled() {
  return compiled;
}

module.exports = {
  countCompiled, loadedScripts, pathOf, resumeOptimizing, sourceOf, startCounting, stopOptimizing, takeCounts,
};
