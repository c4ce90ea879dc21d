// What probe() and fuzz() return.
'use strict';

const fs = require('node:fs');
const {checked, runSync} = require('./command.js');

/** In JSON, with its key if it begins with the name of a fixture. */
const STRING = /("(?:name|fixture|problem|problem_without_values)": *)?("[^"\\]*(?:\\.[^"\\]*)*")/g;

/**
 * @param {any} members Of a finding in the JSON report.
 * @returns {import('./index.js').Finding}
 */
function readFinding(members) {
  return {
    id: members.id,
    outcome: members.outcome,
    rarity: members.rarity,
    inputPointer: members.input_pointer,
    outputPointer: members.output_pointer,
    baseline: fs.readFileSync(members.baseline),
    input: fs.readFileSync(members.input),
    before: (members.before ?? []).map((/** @type {string} */ file) => fs.readFileSync(file)),
  };
}

/**
 * A seed or a count that is too large for a double stays as it is written.
 * @param {string} text
 * @param {string} folder
 * @returns {string} The report without the files in that folder, and with a name for a fixture that is no file.
 */
function withoutFiles(text, folder) {
  const start = JSON.stringify(folder).slice(0, -1);
  return text.replace(STRING, (whole, naming, string) => {
    if (string.startsWith(start)) return 'null';
    return naming ? naming + string.replace(/^"stdin(?=[:"])/, '"fixture') : whole;
  });
}

/**
 * The saved findings are about to be removed. So it names none of them, and no replay.
 * @param {string} text A JSON report.
 * @param {string} folder Where they are.
 * @returns {import('./index.js').Report}
 */
function readReport(text, folder) {
  const {findings, hints} = JSON.parse(text);
  const kept = withoutFiles(text, folder);
  const json = JSON.parse(kept);
  const shown = runSync(['report', '-', '--color=never'], kept);
  // Why a fixture could not be tested is all that there may be to show.
  const {status, stdout, stderr} = json.status === 'not-tested' ? shown : checked(shown);
  const report = {
    passed: status === 0,
    text: `${stderr}${stdout}`.trim(),
    findings: findings.map(readFinding),
    hints: hints.map(readFinding),
    json,
  };
  return Object.defineProperty(report, 'toString', {value: () => report.text});
}

module.exports = {readReport};
