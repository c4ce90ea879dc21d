// Which files are the user's own code.
//
// They are all files outside node_modules, the package that is named, and the packages that the named file or the
// function's own file imports. So a wrapper covers what it wraps, and nothing covers the dependencies of that.
'use strict';

const path = require('node:path');
const {JOSTLE_FOLDER} = require('./stack.js');

/**
 * @param {string} file
 * @returns {string} Its path from the node_modules that it is in, or nothing.
 */
function libraryOf(file) {
  return /^.*\/node_modules\/(.+)/.exec(file.replaceAll(path.sep, '/'))?.[1] ?? '';
}

/** @param {string} specifier */
function packageOf(specifier) {
  return specifier.split('/', specifier.startsWith('@') ? 2 : 1).join('/');
}

class Scope {
  #folder = process.cwd() + path.sep;
  /** @type {Set<string>} */
  #packages = new Set();

  /** @param {string} file */
  addPackageOf(file) {
    this.addImports([libraryOf(file)]);
  }

  /** @param {string[]} specifiers */
  addImports(specifiers) {
    for (const specifier of specifiers) this.#packages.add(packageOf(specifier));
  }

  /**
   * @param {string} file
   * @returns {string} The name to report for a file of the user's own, and nothing for any other.
   */
  nameOf(file) {
    if (!path.isAbsolute(file) || file.startsWith(JOSTLE_FOLDER)) return '';
    const library = libraryOf(file);
    if (library) return this.#packages.has(packageOf(library)) ? library : '';
    return (file.startsWith(this.#folder) ? file.slice(this.#folder.length) : file).replaceAll(path.sep, '/');
  }
}

module.exports = {Scope};
