// Batches in and frames out.
'use strict';

/**
 * @typedef {{index: number, watch: number, bytes: Buffer}} Case
 * @typedef {object} Output
 * @property {(bytes: Uint8Array) => void} write
 * @property {(status: number) => void} die Ends the process that jostle has started.
 * @property {() => Promise<void> | undefined} [flush] Settles when all that was written has left this process.
 */

class Channel {
  #marker;
  /** @type {Buffer} */
  #unread = Buffer.alloc(0);
  /** @type {Buffer[]} */
  #arrived = [];
  #arrivedSize = 0;
  #wake = () => {};
  hasEnded = false;

  /**
   * The input is read all the time, so a promise that never settles does not leave Node with nothing to wait for.
   * @param {string} marker
   * @param {NodeJS.ReadableStream} input
   * @param {Output} output
   */
  constructor(marker, input, output) {
    this.#marker = marker;
    /** @readonly */
    this.output = output;
    input.on('data', (chunk) => {
      this.#arrived.push(chunk);
      this.#arrivedSize += chunk.length;
      this.#wake();
    });
    for (const event of ['end', 'close']) {
      input.on(event, () => {
        this.hasEnded = true;
        this.#wake();
      });
    }
  }

  /**
   * @param {string} kind
   * @param {number} number
   * @param {string | Uint8Array} body
   */
  send(kind, number, body = '') {
    const head = `${this.#marker} ${kind} ${number} ${Buffer.byteLength(body)}\n`;
    this.output.write(typeof body === 'string' ? Buffer.from(head + body) : Buffer.concat([Buffer.from(head), body]));
  }

  /** @returns {Promise<Case[] | null>} Null at the end of the input. */
  async nextBatch() {
    /** @type {Case[]} */
    const cases = [];
    for (let count = -1; cases.length !== count;) {
      const start = this.#unread.indexOf('\n') + 1;
      const [first, size = 0] = this.#unread.toString('latin1', 0, start).split(' ').map(Number);
      const end = start === 0 ? this.#unread.length + 1 : start + size;
      if (end > this.#unread.length) {
        if (!await this.#fill(end)) return null;
        continue;
      }
      if (count < 0) count = first;
      else cases.push({index: cases.length, watch: first, bytes: this.#unread.subarray(start, end)});
      this.#unread = this.#unread.subarray(end);
    }
    return cases;
  }

  /** @param {number} size */
  async #fill(size) {
    while (this.#unread.length + this.#arrivedSize < size) {
      if (this.hasEnded) return false;
      await new Promise((resolve) => { this.#wake = () => resolve(undefined); });
    }
    this.#unread = Buffer.concat([this.#unread, ...this.#arrived.splice(0)]);
    this.#arrivedSize = 0;
    return true;
  }
}

module.exports = {Channel};
