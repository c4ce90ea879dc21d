// Any JavaScript value as JSON text. It never throws, and no depth of nesting is too much for it.
'use strict';

const {types} = require('node:util');

// Shared parts, sparse arrays and getters can make a small value endless.
const LONGEST_TEXT = 1 << 23;

/** @typedef {{source: object, holder: any, keys: string[] | null, size: number, next: number, comma: string}} Open */

/**
 * @param {any} value
 * @returns {unknown} A scalar, an array, or an object whose own properties say it all.
 */
function simplified(value) {
  if (typeof value !== 'object' || value === null) return value;
  if (typeof value.toJSON === 'function' && !types.isTypedArray(value)) return value.toJSON();
  if (Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype) return value;
  if (types.isMap(value)) {
    return [...value.keys()].every((key) => typeof key === 'string') ? Object.fromEntries(value) : [...value];
  }
  if (types.isSet(value) || types.isTypedArray(value)) return [...value];
  if (types.isAnyArrayBuffer(value)) return [...new Uint8Array(value)];
  if (types.isBoxedPrimitive(value)) return value.valueOf();
  if (types.isRegExp(value)) return String(value);
  // Its stack would tell where it was called from.
  if (types.isNativeError(value)) return {...value, name: value.name, message: value.message};
  return value;
}

/**
 * @param {unknown} value
 * @returns {string | undefined} Nothing for what JSON.stringify() leaves out of an object.
 */
function scalarText(value) {
  if (typeof value === 'bigint') return String(value);
  if (typeof value === 'number' && !Number.isFinite(value)) return `"${value}"`;
  return typeof value === 'function' ? undefined : JSON.stringify(value);
}

/**
 * @param {unknown} root
 * @returns {string}
 */
function toJson(root) {
  /** @type {Open[]} */
  const open = [];
  const ancestors = new Set();

  /**
   * The text of a scalar, or the bracket of a container, which is then open.
   * @param {any} parent
   * @param {string | number} key
   */
  function begin(parent, key) {
    try {
      const source = parent[key];
      if (ancestors.has(source)) return '"[circular]"';
      const holder = simplified(source);
      if (typeof holder !== 'object' || holder === null) return scalarText(holder);
      const keys = Array.isArray(holder) ? null : Object.keys(holder);
      open.push({source, holder, keys, size: (keys ?? /** @type {unknown[]} */ (holder)).length, next: 0, comma: ''});
      ancestors.add(source);
      return keys ? '{' : '[';
    } catch {
      return '"[unreadable]"';
    }
  }

  let text = begin([root], 0) ?? 'null';
  for (let top; (top = open.at(-1));) {
    if (text.length > LONGEST_TEXT) return '"[too large]"';
    if (top.next >= top.size) {
      text += top.keys ? '}' : ']';
      ancestors.delete(top.source);
      open.pop();
      continue;
    }
    const key = top.keys ? top.keys[top.next++] : top.next++;
    const member = begin(top.holder, key);
    if (top.keys && member === undefined) continue;
    text += top.comma + (top.keys ? `${JSON.stringify(key)}:${member}` : member ?? 'null');
    top.comma = ',';
  }
  return text;
}

module.exports = {toJson};
