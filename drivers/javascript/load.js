// Finds the function that FILE:FUNCTION or MODULE:FUNCTION names.
'use strict';

const fs = require('node:fs');
const Module = require('node:module');
const path = require('node:path');
const {pathToFileURL} = require('node:url');
const {headingOf, placeOf} = require('./stack.js');

const MOST_NAMES_LISTED = 20;

class NotFound extends Error {}

/**
 * Only a module that stands in the working directory resolves a package's `import` condition from there.
 * @param {string} importer
 * @param {string} specifier
 * @returns {Promise<any>}
 */
async function importFrom(importer, specifier) {
  const stub = /** @type {any} */ (new Module(importer));
  stub._compile('module.exports = (specifier) => import(specifier);', importer);
  try {
    return await stub.exports(specifier);
  } catch (error) {
    const {code, message} = Object(error);
    const isMissing = /^ERR_(MODULE_NOT_FOUND|INVALID_MODULE_SPECIFIER)$/.test(code) && message.includes(importer);
    throw isMissing ? new NotFound(`there is no file or package ${specifier} in ${process.cwd()}`) : error;
  }
}

/**
 * @param {string} source
 * @returns {Promise<{file: string, roots: any[]}>} The objects in which to look for a name, the likeliest first.
 */
async function exportsOf(source) {
  const importer = path.resolve('[jostle]');
  let file = '';
  try {
    const isFile = fs.statSync(source, {throwIfNoEntry: false})?.isFile();
    file = Module.createRequire(importer).resolve(isFile ? path.resolve(source) : source);
  } catch {
    // It may be a package that can only be imported.
  }
  const isFound = path.isAbsolute(file);
  const namespace = await importFrom(importer, isFound ? pathToFileURL(file).href : source);
  const commonJs = require.cache[file];
  return {
    // Of a package, only its name counts.
    file: isFound ? file : path.resolve('node_modules', source),
    roots: commonJs ? [commonJs.exports, namespace] : [namespace, namespace.default],
  };
}

/**
 * @param {any[]} holders
 * @returns {string}
 */
function listFunctions(holders) {
  const isFunction = (/** @type {PropertyDescriptor} */ member) => member.get || typeof member.value === 'function';
  const members = holders.flatMap((holder) => Object.entries(Object.getOwnPropertyDescriptors(Object(holder))));
  const names = [...new Set(members.filter(([, member]) => isFunction(member)).map(([name]) => name))]
    .filter((name) => name !== 'module.exports').sort();
  if (names.length === 0) return 'no functions';
  const more = names.length > MOST_NAMES_LISTED ? ` and ${names.length - MOST_NAMES_LISTED} more` : '';
  return names.slice(0, MOST_NAMES_LISTED).join(', ') + more;
}

/**
 * @param {string} name
 * @returns {Promise<Pick<import('./caller.js').Subject, 'call' | 'source' | 'file'>>}
 */
async function loadFunction(name) {
  const [, source, dotted] = /^(.+):([^:]+)$/s.exec(name) ?? [];
  if (!source) throw new NotFound(`expected FILE:FUNCTION or MODULE:FUNCTION, not ${name}`);
  const steps = dotted.split('.');
  const last = /** @type {string} */ (steps.pop());
  const {file, roots} = await exportsOf(source);
  const holders = roots.map((root) => steps.reduce((holder, step) => holder?.[step], root));
  const holder = holders.find((candidate) => typeof candidate?.[last] === 'function');
  if (holder) return {call: holder[last].bind(holder), source: Function.prototype.toString.call(holder[last]), file};
  const owner = steps.length > 0 ? `${steps.join('.')} has` : 'it exports';
  throw new NotFound(`${source} has no function ${dotted}: ${owner} ${listFunctions(holders)}`);
}

/**
 * @param {string} name
 * @param {unknown} error What loadFunction() threw.
 * @returns {string} One line.
 */
function whyNotLoaded(name, error) {
  if (error instanceof NotFound) return error.message;
  const place = placeOf(error);
  return `loading ${name.slice(0, name.lastIndexOf(':'))} threw ${headingOf(error)}${place && ` (at ${place})`}`;
}

module.exports = {loadFunction, whyNotLoaded};
