// The worker that lasts: it holds the packages, the planner, the compiler and the linker. It never runs
// a reader's program, so Stop leaves it warm.
import {unpack} from './pack.js';
import {Disk, instantiate, system} from './wasi.js';

/** @typedef {import('../types.js').Source} Source */
/** @typedef {import('../types.js').Heard} Heard */

const disk = new Disk();
/** @type {Record<string, Promise<WebAssembly.Module>>} */
const modules = {};
/** @type {(() => void) | undefined} */
let serve;

const PAGE = 1 << 16;

/** @param {string[]} args @param {string[]} env */
async function start(args, env) {
  const decoder = new TextDecoder(), log = {text: ''};
  const print = (/** @type {Uint8Array} */ data) => { log.text += decoder.decode(data, {stream: true}); };
  const host = system({disk, args, env, stdout: print, stderr: print});
  const instance = await instantiate(await modules[args[0]], host);
  instance.exports.memory.grow((96 << 20) / PAGE); // one step is far quicker than the many that Go would take
  return {host, instance, log};
}

/** @param {string[]} args */
async function runTool(args) {
  const {host, instance, log} = await start(args, ['GOOS=wasip1', 'GOARCH=wasm', 'GOROOT=/go', 'GOGC=off', 'GOMEMLIMIT=768MiB']);
  return {failed: host.start(instance) !== 0, output: log.text};
}

/** Puts a question to kernel/internal/live/planner. @param {object} request */
async function ask(request) {
  if (!serve) {
    const {host, instance} = await start(['planner'], ['GOGC=400']);
    host.initialize(instance);
    serve = instance.exports.serve;
  }
  disk.write('/request.json', JSON.stringify(request));
  try {
    serve();
  } catch (error) {
    serve = undefined; // its memory is in no known state
    throw error;
  }
  return JSON.parse(new TextDecoder().decode(disk.read('/reply.json')));
}

export const tools = {
  /** Takes in a pack, and returns the data files in it. @param {string[]} texts */
  async install(texts) {
    /** @type {import('../types.js').Files} */
    const data = new Map();
    for (const [path, content] of unpack(texts)) {
      if (path.startsWith('/bin/')) modules[path.slice('/bin/'.length)] = WebAssembly.compile(content);
      else disk.write(path, content);
      if (path.startsWith('/course/')) data.set(path, content.slice());
    }
    return data;
  },

  /**
   * Builds the last of the cells.
   * @param {Source[]} cells @param {import('../types.js').Occasion} [occasion]
   * @returns {Promise<import('../types.js').Built>}
   */
  async build(cells, occasion) {
    disk.folder('/work').clear();
    /** @type {import('../types.js').Plan} */
    const plan = await ask({op: 'plan', cells, ...occasion});
    if (!plan.run) return plan;
    const compiled = await runTool(['compile', '-p', 'main', '-complete', '-dwarf=false', '-trimpath', '/work', '-pack', '-importcfg', '/importcfg', '-o', '/work/main.a', '/work/main.go']);
    if (compiled.failed) return {...plan, ...await ask({op: 'rejected', text: compiled.output})};
    const linked = await runTool(['link', '-w', '-importcfg', '/importcfg', '-o', '/work/main.wasm', '/work/main.a']);
    if (linked.failed) return {...plan, failure: {Name: 'CompileError', Message: linked.output.trim()}};
    return {...plan, program: disk.read('/work/main.wasm').slice()};
  },

  /** Says that a program is starting, perhaps not for the first time. @param {number} run */
  begin: run => ask({op: 'begin', run}),

  /** @param {number} run @param {import('../types.js').Written[]} written @returns {Promise<Heard>} */
  hear(run, written) {
    const all = new Uint8Array(written.reduce((sum, {data}) => sum + data.length, 0));
    written.reduce((at, {data}) => (all.set(data, at), at + data.length), 0);
    disk.write('/written', all);
    return ask({op: 'hear', run, pieces: written.map(({stream, data}) => ({stream, size: data.length}))});
  },

  /** @param {number} run @param {number} status @returns {Promise<Heard>} */
  finish: (run, status) => ask({op: 'finish', run, status}),

  /** @param {number} run */
  forget: run => ask({op: 'forget', run}),

  /** Returns a text that changes with the last cell, and with any that it uses. @param {Source[]} cells @returns {Promise<string>} */
  digest: cells => ask({op: 'digest', cells}),
};
