/// <reference types="node" />

/** JSON text, its bytes, the URL of a file that holds it, or a value. */
export type Document = string | Uint8Array | URL | object;

/** A JSON Schema: the path or URL of a file, which may end in `#POINTER`, or a value. */
export type Schema = string | URL | object;

type Several<T = string> = T | readonly T[];
type Seed = number | bigint;
/** Bytes, or a text such as `'64KiB'`. */
type Size = number | string;
type ErrorClass = abstract new (...parameters: any[]) => unknown;

interface ReferenceOptions {
  /** For a schema without `$schema`. */
  draft?: 4 | 6 | 7 | '2019-09' | '2020-12';
  /** Each is `'URI=PATH'`: where the references under that prefix lie. */
  ref?: Several;
}

/** Unless it says otherwise, each option is the command's flag of the same name: `maxCases` is `--max-cases`. */
interface CheckOptions extends ReferenceOptions {
  /** With one, the fixture may be null. */
  schema?: Schema;
  /** The errors with which the function refuses an input. */
  rejects?: Several<ErrorClass>;
  /** What the function is given. By default text for a string or a URL, bytes for bytes, and otherwise a value. */
  pass?: 'text' | 'bytes' | 'value';
  only?: Several;
  skip?: Several;
  /** 1 by default, so a test gives the same result each time. */
  seed?: Seed;
  maxCases?: number;
  /** In seconds. */
  maxTime?: number;
  /** In seconds, for one call. */
  timeout?: number;
  maxBytes?: Size;
  /** `false` is `--no-control`. */
  control?: boolean;
  output?: 'json' | 'jsonl' | 'text' | 'unordered-lines' | 'none';
  select?: string;
  ignore?: Several;
  unordered?: Several;
  tolerance?: Several<string | number>;
  crashOn?: Several;
  rejectOn?: Several;
  failOn?: 'everyday' | 'unusual' | 'extreme' | 'hint';
  minimize?: boolean;
  name?: string;
}

export interface ProbeOptions extends CheckOptions {
  /** `false` is `--no-enrich`. */
  enrich?: boolean;
}

export interface FuzzOptions extends CheckOptions {
  at?: Several;
  except?: Several;
  generate?: Size;
  /** `false` is `--no-learn`. */
  learn?: boolean;
  words?: Several;
  corpus?: string;
  mustReject?: Several;
  mustAccept?: 'valid';
  outputSchema?: Schema;
  keeps?: Several;
  ignoresUnknown?: boolean;
}

export interface DocumentOptions extends ReferenceOptions {
  /** 10 by default. */
  count?: number;
  seed?: Seed;
  size?: Size;
  /** Each breaks one rule. */
  invalid?: boolean;
}

export interface MutateOptions extends ReferenceOptions {
  schema?: Schema;
  /** With a schema: each breaks one rule. */
  invalid?: boolean;
  /** 10 by default. */
  count?: number;
  all?: boolean;
  seed?: Seed;
  only?: Several;
  skip?: Several;
  at?: Several;
  except?: Several;
  stack?: number;
}

export interface SpellOptions {
  seed?: Seed;
  only?: Several;
  skip?: Several;
}

export interface GenerateOptions {
  seed?: Seed;
  root?: 'object' | 'array' | 'any';
  /** Such as `'null=0,array=5'`. */
  weights?: string;
  maxDepth?: number;
  maxStringSize?: Size;
  maxNumberSize?: Size;
  maxNumberRange?: number;
  maxWhitespaceSize?: Size;
  ascii?: boolean;
  bom?: boolean;
}

/** One cause of failure, confirmed and shrunk. The fields are those of the JSON report, with bytes for paths. */
export interface Finding {
  id: string;
  /** Such as `'changed'` or `'crashed'`. */
  outcome: string;
  rarity: 'everyday' | 'unusual' | 'extreme' | null;
  inputPointer: string | null;
  outputPointer: string | null;
  /** The function behaves on this. */
  baseline: Buffer;
  /** It does not on this. */
  input: Buffer;
  /** What it has to be given first. */
  before: Buffer[];
}

export interface Report {
  /** It was tested, and no finding fails the run. */
  passed: boolean;
  /** As the command prints it. `String(report)` is the same. */
  text: string;
  findings: Finding[];
  hints: Finding[];
  /** As `--format json` prints it. */
  json: Record<string, any>;
}

/** A mistake in a call of this package. What a tested function does is never one. */
export class JostleError extends Error {}

/** Gives the function the fixture's value in other spellings. Its result must not change. */
export function probe(
  fixture: Document | null, call: (input: any) => unknown, options?: ProbeOptions): Promise<Report>;

/**
 * Gives the function other values than the fixture's. It may throw one of `rejects`, but must not crash or hang.
 * If it fails on the fixture itself, the report says so and has not passed.
 *
 * ```js
 * const report = await fuzz(order, total, {rejects: [ZodError]});
 * assert.ok(report.passed, report.text);
 * ```
 */
export function fuzz(
  fixture: Document | null, call: (input: any) => unknown, options?: FuzzOptions): Promise<Report>;

/** Texts that each differ from the document in one value. Fewer come if fewer exist. */
export function mutants(document: Document, options?: MutateOptions): string[];

/** Other texts with the document's value. */
export function spellings(document: Document, options?: SpellOptions): string[];

/** A random JSON text that has exactly so many bytes in UTF-8. */
export function generate(size: Size, options?: GenerateOptions): string;

/** Texts that are valid by the schema: the smallest, then each member, branch and boundary, then random ones. */
export function documents(schema: Schema, options?: DocumentOptions): string[];

export {};
