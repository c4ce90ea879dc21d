// Usage: faker.cjs PACKAGES SECONDS SCHEMA...
// Prints a line for each schema: the bytes that json-schema-faker makes in a second of CPU time, valid or not.
const fs = require('node:fs');
const path = require('node:path');
const {pathToFileURL} = require('node:url');

/** @typedef {(schema: unknown, options: {seed: number}) => unknown} Generate */

/** @returns {number} */
function cpuSeconds() {
  const {user, system} = process.cpuUsage();
  return (user + system) / 1e6;
}

/**
 * @param {Generate} generate
 * @param {unknown} schema
 * @param {number} seconds
 * @returns {number}
 */
function bytesPerSecond(generate, schema, seconds) {
  const start = cpuSeconds();
  let bytes = 0;
  for (let seed = 0; seed % 10 !== 0 || cpuSeconds() - start < seconds; seed++) {
    try {
      bytes += Buffer.byteLength(JSON.stringify(generate(schema, {seed}))) + 1;
    } catch {
      // It gives up on some schemas, or on some seeds.
    }
  }
  return bytes / (cpuSeconds() - start);
}

/** @returns {Promise<void>} */
async function main() {
  const [packages, seconds, ...files] = process.argv.slice(2);
  const folder = path.resolve(packages, 'node_modules/json-schema-faker');
  const entry = JSON.parse(fs.readFileSync(path.join(folder, 'package.json'), 'utf8')).exports['.'].import.default;
  /** @type {{generateSync: Generate}} */
  const {generateSync} = await import(pathToFileURL(path.join(folder, entry)).href);
  for (const file of files) {
    const schema = JSON.parse(fs.readFileSync(file, 'utf8').replace(/^\uFEFF/, ''));
    bytesPerSecond(generateSync, schema, Number(seconds) / 2); // For the compiler.
    console.log(bytesPerSecond(generateSync, schema, Number(seconds)));
  }
}

main();
