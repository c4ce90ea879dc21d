// What was thrown, in the form in which Node prints an uncaught error. src/crash/formats/node.cpp reads it.
'use strict';

const fs = require('node:fs');
const path = require('node:path');
const {inspect, types} = require('node:util');
const {pathOf} = require('./inspector.js');

/** In the npm package, it holds the rest of that too. */
const JOSTLE_FOLDER = path.dirname(__dirname) + path.sep;
const LONGEST_HEADING = 2000;
const LONGEST_SOURCE_LINE = 200;

/** @type {Map<string, string[]>} */
const linesByFile = new Map();

/**
 * @param {unknown} thrown
 * @returns {thrown is NodeJS.ErrnoException}
 */
function isError(thrown) {
  return types.isNativeError(thrown) || thrown instanceof Error;
}

/** @param {unknown} thrown */
function describe(thrown) {
  if (typeof thrown === 'string') return `Uncaught ${thrown}`;
  if (!isError(thrown)) return `Uncaught ${inspect(thrown, {depth: 1, breakLength: Infinity})}`;
  const name = thrown.name === 'Error' && thrown.constructor?.name || thrown.name;
  const code = String(thrown.code).startsWith('ERR_') ? ` [${thrown.code}]` : '';
  return `${name}${code}: ${thrown.message || '(no message)'}`;
}

/**
 * @param {unknown} thrown
 * @returns {string} `Type: message` on one line, so that an input that it quotes cannot pass for a frame.
 */
function headingOf(thrown) {
  try {
    return describe(thrown).slice(0, LONGEST_HEADING).replace(/[\r\n]\s*/g, ' ');
  } catch {
    return 'Uncaught value';
  }
}

/**
 * @param {unknown} thrown
 * @returns {string[]}
 */
function framesOf(thrown) {
  let lines;
  try {
    if (!isError(thrown)) return [];
    const stack = String(thrown.stack);
    const message = `: ${thrown.message}\n`;
    lines = stack.slice(stack.includes(message) ? stack.indexOf(message) + message.length : 0).split('\n');
  } catch {
    return [];
  }
  const frames = lines.filter((line) => line.startsWith('    at '));
  const end = frames.findIndex((frame) => frame.startsWith('    at callUnderTest '));
  return (end < 0 ? frames : frames.slice(0, end)).filter((frame) => !frame.includes(JOSTLE_FOLDER));
}

/**
 * @param {string[]} frames
 * @returns {{file: string, line: number} | undefined} The innermost place that is in a file.
 */
function innermostPlace(frames) {
  for (const frame of frames) {
    const [, file, line] = /^ {4}at (?:async )?(?:.*? \()??((?:file:|\/|[A-Z]:\\).*):(\d+):\d+\)?$/.exec(frame) ?? [];
    if (file) return {file, line: Number(line)};
  }
  return undefined;
}

/** @param {string} file A path or a URL. */
function linesOf(file) {
  let lines = linesByFile.get(file);
  if (!lines) {
    try {
      lines = fs.readFileSync(pathOf(file), 'utf8').split(/\r?\n/);
    } catch {
      lines = [];
    }
    linesByFile.set(file, lines);
  }
  return lines;
}

/**
 * @param {unknown} thrown
 * @returns {string} `FILE:LINE`, or nothing.
 */
function placeOf(thrown) {
  // A syntax error has its place above its heading, and only the loader among its frames.
  const above = thrown instanceof SyntaxError && /^(.+:\d+)\n.*\n *\^/.exec(String(thrown.stack));
  if (above) return above[1];
  const place = innermostPlace(framesOf(thrown));
  return place ? `${place.file}:${place.line}` : '';
}

/**
 * The source line is quoted, because a finding that is named after it keeps its id when other lines are edited.
 * @param {unknown} thrown
 * @returns {string}
 */
function stackOf(thrown) {
  const frames = framesOf(thrown);
  const place = innermostPlace(frames);
  const code = place && linesOf(place.file)[place.line - 1]?.trim();
  const quote = code && code.length <= LONGEST_SOURCE_LINE ? [`${place.file}:${place.line}`, code, '^', ''] : [];
  return [...quote, headingOf(thrown), ...frames, ''].join('\n');
}

/** The innermost file on the stack that is not jostle's, or nothing. */
function callingFile() {
  return pathOf(innermostPlace(framesOf(new Error()))?.file ?? '');
}

module.exports = {JOSTLE_FOLDER, callingFile, headingOf, placeOf, stackOf};
