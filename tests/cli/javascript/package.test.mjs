// Run by test_npm_package.py, in a folder in which the package is installed.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import {createRequire} from 'node:module';
import test from 'node:test';
import {pathToFileURL} from 'node:url';
import {JostleError, documents, fuzz, generate, mutants, probe, spellings} from 'jostle';
import faults from './faults.js';

const order = {id: 'a1', price: 2.5, quantity: 3, tags: ['new']};
const fuzzNumbers = (call, options) => fuzz(order, call, {only: 'numbers', maxCases: 100, ...options});

function assertOnlyZeroIsBlamed(report, outcome) {
  const found = report.findings.map((each) => [each.outcome, each.inputPointer, JSON.parse(each.input).quantity || 0]);
  assert.deepEqual(found, [[outcome, '/quantity', 0]], report.text);
  assert.deepEqual(report.json.flaky, []);
  assert.equal(report.passed, false);
}

test('require gives the same as import', () => {
  assert.equal(createRequire(import.meta.url)('jostle').fuzz, fuzz);
});

test('a report names nothing that is gone', async () => {
  const report = await fuzzNumbers(faults.throws);
  assertOnlyZeroIsBlamed(report, 'crashed');
  assert.match(String(report), /\/quantity +3 -> 0[^]*TypeError/);
  assert.doesNotMatch(report.text + JSON.stringify(report.json), /replay|jostle-\w{6}\/|stdin/);
  assert.equal(fs.existsSync('.jostle'), false);
});

for (const name of ['exits', 'throwsLate', 'floatsRejection']) {
  test(`a function that ${name} fails its case, and not the test`, async () => {
    assertOnlyZeroIsBlamed(await fuzzNumbers(faults[name]), 'crashed');
  });
}

for (const name of ['loops', 'loopsAfterAwait', 'neverSettles']) {
  test(`a function that ${name} has hung`, async () => {
    assertOnlyZeroIsBlamed(await fuzzNumbers(faults[name], {timeout: 1}), 'hung');
  });
}

test('what a function prints stays with its case', async () => {
  assertOnlyZeroIsBlamed(await fuzzNumbers(faults.prints, {crashOn: 'PANIC'}), 'crashed');
});

test('the errors in rejects are refusals, also in runs side by side', async () => {
  const runs = [faults.throws, faults.rejects].map((call) => fuzzNumbers(call, {rejects: [TypeError]}));
  for (const report of await Promise.all(runs)) {
    assert.ok(report.passed, report.text);
    assert.ok(report.json.fixtures[0].tally.rejected > 0);
  }
});

test('a closure is covered, though it has run before', async () => {
  const seen = new Set();
  const total = (input) => {
    seen.add(input?.quantity);
    if (input?.quantity === 7340 && input.mode === 'bulk') return input.discount.rate;
    return typeof input?.quantity;
  };
  total(order);
  const report = await fuzz(order, total, {maxCases: 6000});
  assert.deepEqual(report.findings.map(({input}) => JSON.parse(input)), [{...order, quantity: 7340, mode: 'bulk'}]);
  assert.ok(seen.has(7340));
});

test('the fixture says what the function is given', async () => {
  const text = JSON.stringify(order);
  fs.writeFileSync('order.json', text);
  for (const [fixture, type] of [[text, String], [pathToFileURL('order.json'), String], [Buffer.from(text), Buffer]]) {
    const report = await probe(fixture, (input) => {
      assert.equal(input.constructor, type);
      return Object.keys(JSON.parse(input));
    }, {only: 'order', enrich: false});
    assert.deepEqual(report.findings.map(({outcome}) => outcome), ['changed'], report.text);
  }
});

test('a function that fails on the fixture has not passed', async () => {
  const report = await fuzz(order, (input) => input.discount.rate);
  assert.equal(report.passed, false);
  assert.match(report.text, /fixture: .*fails on the fixture[^]*TypeError/);
});

test('a mistake in a call is an error that names it', async () => {
  const named = (message) => (error) => error instanceof JostleError && message.test(error.message);
  await assert.rejects(fuzz(order, faults.throws, {maxCase: 5}), named(/max-case/));
  await assert.rejects(fuzz(order, faults.throws, {jobs: 2}), named(/jobs is an option of the command only/));
  await assert.rejects(fuzz(order, faults.throws, {against: 'cat'}), named(/against is an option of the command only/));
  await assert.rejects(fuzz(order, faults.throws, {redact: true}), named(/redact is an option of the command only/));
  await assert.rejects(fuzz(order, faults.throws, {rejects: 'TypeError'}), named(/rejects must be/));
  await assert.rejects(fuzz({price: NaN}, faults.throws), named(/"price" is NaN/));
  await assert.rejects(probe(order, undefined), named(/function to test/));
  await assert.rejects(probe('order.json', faults.throws), named(/give its URL/));
  assert.throws(() => mutants('{"a":'), named(/1:6/));
});

test('a schema is a value or a file, and stands in for the fixture', async () => {
  const schema = {type: 'object', required: ['a'], properties: {a: {type: 'integer', minimum: 0, maximum: 9}}};
  assert.ok(documents(schema).includes('{"a":9}') && documents(schema, {invalid: true}).includes('{"a":10}'));
  fs.writeFileSync('both.json', JSON.stringify({order: schema}));
  assert.deepEqual(documents(new URL('#/order', pathToFileURL('both.json'))), documents(schema));
  const share = ({a}) => String(90n / BigInt(9 - a));
  const report = await fuzz(null, share, {schema, only: 'schema', maxCases: 12, rejectOn: 'NaN', rejects: TypeError});
  assert.ok(report.findings.some((each) => String(each.input) === '{"a":9}'), report.text);
});

test('documents are made from a seed', () => {
  const made = mutants(order, {count: 5, at: '/price', seed: 2});
  assert.deepEqual(made, mutants(order, {count: 5, at: '/price', seed: 2}));
  assert.equal(new Set([...made, JSON.stringify(order)]).size, 6);
  const spelt = spellings(order);
  assert.ok(spelt.length > 10);
  for (const text of spelt) assert.deepEqual(JSON.parse(text), order);
  assert.equal(Buffer.byteLength(generate(500, {root: 'array'})), 500);
  assert.ok(Array.isArray(JSON.parse(generate('1KiB', {root: 'array', seed: 2n ** 63n}))));
});
