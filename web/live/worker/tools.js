// What the two lasting workers share: a disk, and Go's programs on it. Neither runs a reader's program, so Stop
// leaves them warm.
import {Disk, instantiate, system} from './wasi.js';

export const disk = new Disk();
/** @type {Record<string, Promise<WebAssembly.Module>>} by path */
const modules = {};
/** @type {string[]} the import paths of those on the disk */
export const packages = [];

const PAGE = 1 << 16;

/** @param {import('../types.js').Files} files */
export function install(files) {
  for (const [path, content] of files) {
    if (/^\/(tools\/|planner$)/.test(path)) modules[path] = WebAssembly.compile(content);
    else disk.write(path, content);
    if (path.startsWith('/types/')) packages.push(path.slice('/types/'.length, -'.a'.length));
  }
}

/** @param {string[]} args @param {string[]} env */
export async function start(args, env) {
  const decoder = new TextDecoder(), log = {text: ''};
  const print = (/** @type {Uint8Array} */ data) => { log.text += decoder.decode(data, {stream: true}); };
  const host = system({disk, args, env, stdout: print, stderr: print});
  const instance = await instantiate(await modules[args[0]], host);
  instance.exports.memory.grow((96 << 20) / PAGE); // one step is far quicker than the many that Go would take
  return {host, instance, log};
}
