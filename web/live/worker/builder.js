// The worker that holds the compiler and the linker.
import {disk, packages, start} from './tools.js';

const ENV = ['GOOS=wasip1', 'GOARCH=wasm', 'GOROOT=/go', 'GOGC=off', 'GOMEMLIMIT=768MiB'];

/**
 * Returns the tool's complaint, if it fails.
 * @param {string} tool @param {string} folder of the half of each package that it reads @param {string} args
 */
async function runTool(tool, folder, args) {
  disk.write('/importcfg', packages.map(path => `packagefile ${path}=${folder}/${path}.a\n`).join(''));
  const {host, instance, log} = await start([`/tools/${tool}`, '-importcfg', '/importcfg', ...args.split(' ')], ENV);
  return host.start(instance) === 0 ? undefined : log.text;
}

/**
 * Returns a program, or what the compiler or the linker has against it.
 * @param {string} source
 * @returns {Promise<{rejected?: string, unlinked?: string, program?: Uint8Array<ArrayBuffer>}>}
 */
export async function build(source) {
  disk.folder('/work').clear();
  disk.write('/work/main.go', source);
  const rejected = await runTool('compile', '/types',
    '-p main -complete -dwarf=false -trimpath /work -pack -o /work/main.a /work/main.go');
  if (rejected !== undefined) return {rejected};
  const unlinked = await runTool('link', '/objects', '-w -o /work/main.wasm /work/main.a');
  return unlinked === undefined ? {program: disk.read('/work/main.wasm').slice()} : {unlinked};
}
