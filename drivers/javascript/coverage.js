// The segments of the user's own code that have run, and what is known of each.
'use strict';

const path = require('node:path');
const {countCompiled, loadedScripts, sourceOf, stopOptimizing, takeCounts} = require('./inspector.js');
const {Scope} = require('./scope.js');
const {Script} = require('./script.js');

/**
 * @typedef {import('./inspector.js').Loaded} Loaded
 * @typedef {import('./script.js').Segment} Segment
 */

/** While it counts, V8 frees no code, and visits all of it. So each case that compiles some slows all later ones. */
const MOST_COMPILED = 5000;

/** @param {string} file */
const withoutEnding = (file) => file.replace(/([/\\]index)?\.[cm]?[jt]sx?$/, '');

/**
 * @param {string} source A function's text.
 * @returns {string[]} The files outside node_modules that hold it.
 */
function filesWith(source) {
  const scope = new Scope();
  return [...loadedScripts().values()]
    .filter((loaded) => scope.nameOf(loaded.file) && sourceOf(loaded).includes(source))
    .map(({file}) => file);
}

class Coverage {
  #scope = new Scope();
  #loaded = loadedScripts();
  #compiledBefore = countCompiled();
  /** @type {Map<string, Script>} By hash, so a file that is loaded again has the same segments. */
  #scripts = new Map();
  /** @type {Map<Script, string>} */
  #files = new Map();
  /** @type {Map<Script, Script[]>} */
  #imports = new Map();

  /** @param {import('./caller.js').Subject} subject */
  constructor({file, source}) {
    stopOptimizing();
    const files = [file, ...filesWith(source)].filter((each) => this.#scope.nameOf(each));
    const named = [...this.#loaded.values()].filter((loaded) => files.includes(loaded.file));
    this.#scope.addPackageOf(file);
    for (const loaded of named) this.#scope.addImports(this.#scriptOf(loaded).specifiers);
  }

  get hasGrownSlow() {
    return countCompiled() - this.#compiledBefore > MOST_COMPILED;
  }

  /** @returns {Segment[]} Those that have run since the counts were last taken, by file and place. */
  take() {
    const reached = takeCounts().flatMap(({scriptId, functions}) => {
      const loaded = this.#loaded.get(scriptId);
      return loaded && this.#scope.nameOf(loaded.file) ? [{loaded, functions}] : [];
    });
    reached.sort(({loaded: a}, {loaded: b}) => Number(a.file > b.file) - Number(a.file < b.file));
    return reached.flatMap(({loaded, functions}) => this.#scriptOf(loaded).reachedIn(functions));
  }

  /**
   * @param {Segment} segment
   * @returns {object} A site, as in ../README.md.
   */
  describe(segment) {
    const {edge, line, script} = segment;
    const file = /** @type {string} */ (this.#files.get(script));
    const constants = script.constantsOf(segment, () => this.#importsOf(script, file));
    return {edge, file: this.#scope.nameOf(file), lines: [line], constants};
  }

  /** @param {Loaded} loaded */
  #scriptOf(loaded) {
    let script = this.#scripts.get(loaded.hash);
    if (!script) {
      script = new Script(sourceOf(loaded), parseInt(loaded.hash.slice(0, 8), 16));
      this.#scripts.set(loaded.hash, script);
      this.#files.set(script, loaded.file);
    }
    return script;
  }

  /**
   * @param {Script} script
   * @param {string} file
   * @returns {Script[]} Those that it imports by a relative path.
   */
  #importsOf(script, file) {
    let imports = this.#imports.get(script);
    if (!imports) {
      const wanted = new Set(script.specifiers.filter((specifier) => specifier.startsWith('.'))
        .map((specifier) => withoutEnding(path.resolve(file, '..', specifier))));
      imports = [...this.#loaded.values()].filter((loaded) => wanted.has(withoutEnding(loaded.file)))
        .map((loaded) => this.#scriptOf(loaded));
      this.#imports.set(script, imports);
    }
    return imports;
  }
}

module.exports = {Coverage, filesWith};
