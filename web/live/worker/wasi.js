// Runs Go programs built for WASI on a disk that exists only in memory. They can reach nothing else.
import {ConsoleStdout, Directory, File, OpenFile, PreopenDirectory, WASI, wasi} from '@bjorn3/browser_wasi_shim';

/** @typedef {{exports: {memory: WebAssembly.Memory, _start: () => void, serve: () => void}}} Instance */

const LARGEST_FILE = 256 << 20;

// The shim copies a whole file for each write that extends it, and knows no limit.
const writeAtPosition = OpenFile.prototype.fd_write;
OpenFile.prototype.fd_write = function (/** @type {Uint8Array} */ data) {
  const old = this.file.data, end = Number(this.file_pos) + data.length;
  if (end > LARGEST_FILE) return {ret: wasi.ERRNO_NOSPC, nwritten: 0};
  if (end > old.length) {
    const hasRoom = roomy.has(old.buffer) && end <= old.buffer.byteLength;
    this.file.data = new Uint8Array(hasRoom ? old.buffer : new ArrayBuffer(2 * end), 0, end);
    if (!hasRoom) this.file.data.set(old);
    roomy.add(this.file.data.buffer);
  }
  return writeAtPosition.call(this, data);
};
/** @type {WeakSet<ArrayBufferLike>} the buffers that belong to one file, with room to grow */
const roomy = new WeakSet();

// Reading packages is a tenth of linking, and the shim copies what it reads twice.
OpenFile.prototype.fd_read = function (/** @type {number} */ size) {
  const data = this.file.data.subarray(Number(this.file_pos), Number(this.file_pos) + size);
  this.file_pos += BigInt(data.length);
  return {ret: 0, data};
};

export class Disk {
  root = new Map();

  /** @param {string} path */
  folder(path) {
    let folder = this.root;
    for (const name of path.split('/').filter(Boolean)) {
      if (!folder.has(name)) folder.set(name, new Directory([]));
      folder = folder.get(name).contents;
    }
    return folder;
  }

  /** @param {string} path @param {Uint8Array | string} content */
  write(path, content) {
    const cut = path.lastIndexOf('/'), file = new File([]);
    file.data = typeof content === 'string' ? new TextEncoder().encode(content) : content;
    this.folder(path.slice(0, cut)).set(path.slice(cut + 1), file);
  }

  /** @param {string} path @returns {Uint8Array<ArrayBuffer>} */
  read(path) {
    const cut = path.lastIndexOf('/');
    return this.folder(path.slice(0, cut)).get(path.slice(cut + 1)).data;
  }
}

/**
 * @typedef {object} Setting
 * @property {Disk} disk
 * @property {string[]} args
 * @property {string[]} env
 * @property {(data: Uint8Array) => void} stdout
 * @property {(data: Uint8Array) => void} stderr
 * @property {import('@bjorn3/browser_wasi_shim').Fd} [stdin]
 */

/** @param {Setting} setting */
export function system({disk, args, env, stdout, stderr, stdin = new OpenFile(new File([]))}) {
  const host = new WASI(args, env, [stdin, new ConsoleStdout(stdout), new ConsoleStdout(stderr), new PreopenDirectory('/', disk.root)], {debug: false});
  const calls = host.wasiImport, countArguments = calls.args_sizes_get;
  calls.args_sizes_get = (count, size) => { // the shim counts characters, not bytes
    countArguments(count, size);
    view(host).setUint32(size, new TextEncoder().encode(args.join(' ')).length + 1, true);
    return 0;
  };
  // An address past 2 GB arrives as a negative number.
  for (const [name, call] of Object.entries(calls)) {
    calls[name] = (...values) => call(...values.map(value => typeof value === 'number' ? value >>> 0 : value));
  }
  return host;
}

/** @param {WASI} host */
export const view = host => new DataView(host.inst.exports.memory.buffer);

/** @param {WebAssembly.Module} module @param {WASI} host */
export async function instantiate(module, host) {
  return /** @type {Instance} */ (/** @type {unknown} */ (await WebAssembly.instantiate(module, {wasi_snapshot_preview1: host.wasiImport})));
}
