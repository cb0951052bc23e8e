// The page's side of the workers.
import {load, once} from './dom.js';

/** @typedef {import('../types.js').Written} Written */
/** @typedef {import('../types.js').Heard} Heard */
/** @typedef {typeof import('../worker/main.js').methods} Methods */

/**
 * @typedef {object} Front whoever shows a running cell
 * @property {AbortSignal} signal
 * @property {(built: import('../types.js').Built) => void} begin a program starts, or none will: what was shown so far is void
 * @property {(heard: Heard) => void} show
 * @property {() => Promise<string | null>} ask for a line, or null for the end of the input
 */

class Remote {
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
      this.worker.postMessage({id: this.#count, method, args});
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

export class Toolchain {
  /** @type {import('../types.js').Files} the notebook's data, which is all that a program finds on its disk */
  files = new Map();
  /** @type {(fraction: number) => void} */
  onProgress = () => {};
  isReady = false;
  /** How many cells are being compiled. */
  building = 0;
  #workerAddress = '';
  /** @type {WeakMap<object, string>} */
  #digests = new WeakMap();
  /** @type {Remote | undefined} */
  #spare;

  /** @param {import('../types.js').Chapter} chapter @param {URL} folder */
  constructor(chapter, folder) {
    this.folder = chapter.folder;
    /** Loads Go, once, and returns the worker that builds. */
    this.tools = once(() => this.#load(chapter, folder));
  }

  /** @param {import('../types.js').Chapter} chapter @param {URL} folder */
  async #load({packs, scripts}, folder) {
    const steps = packs.flat().length + packs.length;
    let done = 0, failed = false;
    const step = (/** @type {any} */ value) => (failed || this.onProgress(++done / steps), value);
    this.onProgress(0);
    // A page on a disk cannot start a worker from a file.
    this.#workerAddress ||= URL.createObjectURL(new Blob([await load(new URL(scripts.worker, folder))], {type: 'text/javascript'}));
    const tools = new Remote(this.#workerAddress);
    try {
      await Promise.all(packs.map(async pack => {
        const texts = await Promise.all(pack.map(name => load(new URL(name, folder)).then(step)));
        for (const [path, data] of step(await tools.call('install', texts))) this.files.set(path, data);
      }));
    } catch (error) {
      failed = true;
      tools.end(error);
      throw error;
    }
    this.isReady = true;
    this.#spare = new Remote(this.#workerAddress);
    return tools;
  }

  /**
   * Returns a text that changes with the last cell, and with any that it uses.
   * @param {import('../types.js').Source[]} cells which must never change
   */
  async digest(cells) {
    const digest = this.#digests.get(cells) ?? await (await this.tools()).call('digest', cells);
    this.#digests.set(cells, digest);
    return digest;
  }

  /** The first build is much the slowest, since the browser compiles the tools as they run. */
  async warmUp() {
    const tools = await this.tools(), {run = 0} = await tools.call('build', [{number: 1, source: 'fmt.Println()'}]);
    await tools.call('forget', run);
  }

  /**
   * Runs the last of the cells.
   * @param {import('../types.js').Source[]} cells @param {Front} front @param {import('../types.js').Test} [test]
   * @returns {Promise<Pick<Heard, 'failure' | 'doubt'>>}
   */
  async execute(cells, front, test) {
    const tools = await this.tools(), occasion = {folder: this.folder, test, case: 0};
    for (;;) {
      front.signal.throwIfAborted();
      this.building++;
      const built = await tools.call('build', cells, occasion).finally(() => this.building--);
      try {
        front.signal.throwIfAborted();
        front.begin(built);
        if (built.failure || !built.run) return built;
        const heard = await this.#run(tools, built, front);
        if (!heard.again) return heard;
        occasion.case = heard.case ?? 0;
      } finally {
        if (built.run) tools.call('forget', built.run).catch(() => {}); // a planner that has died remembers nothing
      }
    }
  }

  /** @param {Remote} tools @param {import('../types.js').Built} built @param {Front} front */
  async #run(tools, built, front) {
    const {run = 0, program = new Uint8Array(), args = [], env = [], input} = built;
    const gigabytes = Math.min(2, Number(Reflect.get(navigator, 'deviceMemory') ?? 4) / 2);
    /** @type {import('../types.js').Job} */
    const job = {
      program, args, env, input, files: this.files, folder: this.folder, memory: gigabytes * 2 ** 30,
      seed: crypto.getRandomValues(new Uint32Array(4)), times: [], answers: [], unwind: false,
    };
    for (;; front.begin(built)) {
      await tools.call('begin', run);
      const ending = await this.#attempt(job, front, written => tools.call('hear', run, written));
      if (ending.kind === 'crash') throw new Error(ending.message);
      if (ending.kind === 'exit') {
        const heard = await tools.call('finish', run, ending.status);
        front.signal.throwIfAborted();
        front.show(heard);
        return heard;
      }
      if (ending.kind === 'input') job.answers.push(await front.ask());
      else job.unwind = true;
      job.times = ending.times;
    }
  }

  /** Starts a program once, in a worker of its own. @param {import('../types.js').Job} job @param {Front} front @param {(written: Written[]) => Promise<Heard>} hear */
  async #attempt(job, {signal, show}, hear) {
    signal.throwIfAborted();
    const runner = this.#spare ?? new Remote(this.#workerAddress), stop = () => runner.end(signal.reason);
    this.#spare = undefined;
    /** @type {Written[]} */
    const unheard = [];
    let hearing = Promise.resolve();
    runner.onWritten = written => {
      const isDue = unheard.length > 0;
      for (const piece of written) unheard.push(piece);
      if (isDue) return;
      hearing = hearing.then(async () => {
        const heard = signal.aborted ? {} : await hear(unheard.splice(0));
        if (!signal.aborted) show(heard);
      });
      hearing.catch(error => runner.end(error));
    };
    signal.addEventListener('abort', stop);
    const ending = await runner.call('run', job).finally(() => {
      signal.removeEventListener('abort', stop);
      runner.end(); // which frees the program's memory at once
      this.#spare ??= new Remote(this.#workerAddress);
    });
    await hearing;
    signal.throwIfAborted();
    return ending;
  }
}
