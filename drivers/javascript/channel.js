// Batches in and frames out.
'use strict';

/**
 * @typedef {{index: number, watch: number, bytes: Buffer}} Case
 * @typedef {{cases: Case[], timeout: number}} Batch The timeout is in milliseconds.
 * @typedef {object} Output
 * @property {(bytes: Uint8Array) => void} write
 * @property {(status: number) => void} die Ends the process that jostle has started.
 * @property {() => Promise<void> | undefined} [flush] Settles when all that was written has left this process.
 */

const LINE_FEED = 10;

class Channel {
  #marker;
  /** @type {Buffer} */
  #received = Buffer.alloc(0);
  #offset = 0;
  /** @type {Buffer[]} */
  #arrived = [];
  #arrivedSize = 0;
  #wake = () => {};
  #hasEnded = false;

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
        this.#hasEnded = true;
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

  /** @returns {Promise<Batch | null>} Null at the end of the input. */
  async nextBatch() {
    /** @type {Batch} */
    const batch = {cases: [], timeout: 0};
    for (let count = -1; batch.cases.length !== count;) {
      const start = this.#received.indexOf(LINE_FEED, this.#offset) + 1;
      const line = this.#received.toString('latin1', this.#offset, start);
      const [first, second] = [parseInt(line, 10), Number(line.slice(line.indexOf(' ')))];
      const end = start === 0 ? this.#received.length + 1 : start + (count < 0 ? 0 : second);
      if (end > this.#received.length) {
        if (!await this.#fill(end)) return null;
        continue;
      }
      if (count < 0) [count, batch.timeout] = [first, second];
      else batch.cases.push({index: batch.cases.length, watch: first, bytes: this.#received.subarray(start, end)});
      this.#offset = end;
    }
    return batch;
  }

  /** @param {number} size */
  async #fill(size) {
    while (this.#received.length + this.#arrivedSize < size) {
      if (this.#hasEnded) return false;
      await new Promise((resolve) => { this.#wake = () => resolve(undefined); });
    }
    this.#received = Buffer.concat([this.#received.subarray(this.#offset), ...this.#arrived.splice(0)]);
    this.#offset = this.#arrivedSize = 0;
    return true;
  }
}

module.exports = {Channel};
