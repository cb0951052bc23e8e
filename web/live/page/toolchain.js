// The page's side of the workers.
import {load, once} from './dom.js';
import {Remote} from './remote.js';

/** @typedef {import('../types.js').Written} Written */
/** @typedef {import('../types.js').Heard} Heard */

/**
 * @typedef {object} Front whoever shows a running cell
 * @property {AbortSignal} signal
 * @property {(built: import('../types.js').Built) => void} begin a program starts, or none will: what was shown so far is void
 * @property {(heard: Heard) => void} show
 * @property {() => Promise<string | null>} ask for a line, or null for the end of the input
 */

/** The exit status of a program that the reader has stopped. If it was traced, it still has steps to show. */
const STOPPED = -1;

export class Toolchain {
  /** @type {import('../types.js').Files} the notebook's data, which is all that a program finds on its disk */
  files = new Map();
  /** @type {(fraction: number) => void} */
  onProgress = () => {};
  /** The planner has loaded. */
  canPlan = false;
  /** The builder has loaded too. */
  isReady = false;
  /** How many cells are being built. */
  building = 0;
  /** @type {import('../types.js').Files} the packages' types, which come with the planner and go to the builder too */
  #types = new Map();
  #scripts;
  #total;
  #loadWorker;
  #workerAddress = '';
  /** @type {Set<string>} the scripts that have arrived */
  #loaded = new Set();
  /** @type {WeakMap<object, string>} */
  #digests = new WeakMap();
  /** @type {Remote | undefined} */
  #spare;
  /** @type {Promise<unknown>} */
  #lastBuild = Promise.resolve();

  /** @param {import('../types.js').Chapter} chapter @param {URL} folder */
  constructor({folder: home, packs, scripts}, folder) {
    this.folder = home;
    this.#scripts = folder;
    this.#total = [...packs.planner, ...packs.builder].flat().length;
    this.#loadWorker = once(async () => { // a page on a disk cannot start a worker from a file
      const script = await load(new URL(scripts.worker, folder));
      this.#workerAddress = URL.createObjectURL(new Blob([script], {type: 'text/javascript'}));
    });
    /** Loads the worker that reads cells, once. */
    this.planner = once(async () => {
      const planner = await this.#start(packs.planner);
      this.canPlan = true;
      return planner;
    });
    const startBuilder = once(() => this.#start(packs.builder));
    /** Loads all of Go, once, and returns the worker that builds. */
    this.builder = once(async () => {
      const [, builder] = await Promise.all([this.planner(), startBuilder()]);
      await builder.call('install', this.#types);
      this.isReady = true;
      this.onProgress(1);
      this.#spare = new Remote(this.#workerAddress);
      return builder;
    });
  }

  /** Starts a lasting worker. @param {string[][]} packs */
  async #start(packs) {
    await this.#loadWorker();
    const worker = new Remote(this.#workerAddress);
    try {
      await Promise.all(packs.map(async pack => worker.call('install', await this.#unpack(pack))));
    } catch (error) {
      worker.end(error);
      throw error;
    }
    return worker;
  }

  /** Each pack has a worker of its own, whose end frees the memory that zstd has taken. @param {string[]} pack */
  async #unpack(pack) {
    const texts = await Promise.all(pack.map(async name => {
      const text = await load(new URL(name, this.#scripts));
      this.onProgress(this.#loaded.add(name).size / (this.#total + 1));
      return text;
    }));
    const unpacker = new Remote(this.#workerAddress);
    const files = await unpacker.call('unpack', texts).finally(() => unpacker.end());
    for (const [path, data] of files) {
      if (path.startsWith('/types/')) this.#types.set(path, data.slice());
      if (path.startsWith('/course/')) this.files.set(path, data.slice());
    }
    return files;
  }

  /**
   * Returns a text that changes with the last cell, and with any that it uses.
   * @param {import('../types.js').Source[]} cells which must never change
   */
  async digest(cells) {
    const digest = this.#digests.get(cells) ?? await (await this.planner()).call('digest', cells);
    this.#digests.set(cells, digest);
    return digest;
  }

  /** The first build is much the slowest, since the browser compiles the tools as they run. */
  async warmUp() {
    const {run = 0} = await this.#build([{number: 1, source: 'fmt.Println()'}]);
    await (await this.planner()).call('forget', run);
  }

  /**
   * Builds the last of the cells, in its turn: the planner can explain a complaint only about its last plan.
   * @param {import('../types.js').Source[]} cells @param {import('../types.js').Occasion} [occasion]
   * @returns {Promise<import('../types.js').Built>}
   */
  #build(cells, occasion) {
    this.building++;
    const built = this.#lastBuild.then(async () => {
      const planner = await this.planner(), plan = await planner.call('plan', cells, occasion);
      if (!plan.source) return plan;
      const {rejected, unlinked, program} = await (await this.builder()).call('build', plan.source);
      if (rejected !== undefined) return {...plan, ...await planner.call('rejected', rejected)};
      return program ? {...plan, program} : {...plan, failure: {Name: 'CompileError', Message: unlinked?.trim() ?? ''}};
    });
    this.#lastBuild = built.catch(() => {}).then(() => this.building--);
    return built;
  }

  /**
   * Runs the last of the cells.
   * @param {import('../types.js').Source[]} cells @param {Front} front @param {import('../types.js').Test} [test]
   * @returns {Promise<Pick<Heard, 'failure' | 'doubt'>>}
   */
  async execute(cells, front, test) {
    const planner = await this.planner(), occasion = {folder: this.folder, test, case: 0};
    for (;;) {
      front.signal.throwIfAborted();
      const built = await this.#build(cells, occasion);
      const showSteps = () => planner.call('finish', built.run ?? 0, STOPPED).then(front.show, () => {});
      try {
        front.signal.throwIfAborted();
        front.begin(built);
        if (built.failure || !built.run) return built;
        front.signal.addEventListener('abort', showSteps);
        const heard = await this.#run(planner, built, front);
        if (!heard.again) return heard;
        occasion.case = heard.case ?? 0;
      } finally {
        front.signal.removeEventListener('abort', showSteps);
        if (built.run) planner.call('forget', built.run).catch(() => {}); // a planner that has died remembers nothing
      }
    }
  }

  /** @param {Remote} planner @param {import('../types.js').Built} built @param {Front} front */
  async #run(planner, built, front) {
    const {run = 0, program = new Uint8Array(), args = [], env = [], input} = built;
    const gigabytes = Math.min(2, Number(Reflect.get(navigator, 'deviceMemory') ?? 4) / 2);
    /** @type {import('../types.js').Job} */
    const job = {
      program, args, env, input, files: this.files, folder: this.folder, memory: gigabytes * 2 ** 30,
      seed: crypto.getRandomValues(new Uint32Array(4)), times: [], answers: [], unwind: false,
    };
    for (;; front.begin(built)) {
      await planner.call('begin', run);
      const ending = await this.#attempt(job, front, written => planner.call('hear', run, written));
      if (ending.kind === 'crash') throw new Error(ending.message);
      if (ending.kind === 'exit') {
        const heard = await planner.call('finish', run, ending.status);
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
