// A worker, as the page calls it.
import {transferOf} from '../worker/transfer.js';

/** @typedef {import('../types.js').Written} Written */
/** @typedef {typeof import('../worker/main.js').methods} Methods */

export class Remote {
  /** @type {Map<number, {resolve: (result: any) => void, reject: (error: unknown) => void}>} */
  #calls = new Map();
  #count = 0;
  /** @type {(written: Written[]) => void} */
  onWritten = () => {};

  /** @param {string} address */
  constructor(address) {
    this.worker = new Worker(address);
    this.worker.onerror = event => this.end(new Error(event.message || 'the browser could not start a worker'));
    this.worker.onmessage = ({data}) => {
      if (data.written) return this.onWritten(data.written);
      if ('error' in data) this.#calls.get(data.id)?.reject(new Error(data.error));
      else this.#calls.get(data.id)?.resolve(data.result);
      this.#calls.delete(data.id);
    };
  }

  /**
   * @template {keyof Methods} Method
   * @param {Method} method @param {Parameters<Methods[Method]>} args
   * @returns {Promise<Awaited<ReturnType<Methods[Method]>>>}
   */
  call(method, ...args) {
    return new Promise((resolve, reject) => {
      if (this.ended) return reject(this.ended);
      this.#calls.set(++this.#count, {resolve, reject});
      this.worker.postMessage({id: this.#count, method, args}, transferOf(args[0]));
    });
  }

  /** @param {unknown} [reason] what calls that are still open fail with */
  end(reason) {
    this.ended = reason;
    this.worker.onmessage = null;
    this.worker.terminate();
    for (const {reject} of this.#calls.values()) reject(reason);
  }
}
