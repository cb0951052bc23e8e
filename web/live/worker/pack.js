// Reads what kernel/internal/live/pack.go writes.
import {ZSTDDecoder} from 'zstddec';

const ESCAPE = 1, FLIP = 0x4000;

// zstddec fetches its code from a data: address, which the page's policy forbids. A worker fetches nothing else.
self.fetch = async address =>
  new Response(Uint8Array.from(atob(String(address).split(',')[1]), letter => letter.charCodeAt(0)));

/**
 * @param {string[]} texts the strings of a pack's scripts, in order
 * @returns {Promise<import('../types.js').Files>}
 */
export async function unpack(texts) {
  const zstd = new ZSTDDecoder();
  await zstd.init();
  const units = new Uint16Array(texts.reduce((sum, text) => sum + text.length, 0));
  let n = 0;
  for (const text of texts) {
    for (let i = 0; i < text.length; i++) {
      const unit = text.charCodeAt(i);
      units[n++] = unit === ESCAPE ? text.charCodeAt(++i) ^ FLIP : unit;
    }
  }
  const header = new Uint32Array(units.buffer, 0, 2);
  const packed = new Uint8Array(units.buffer, 8, header[0]);
  const data = /** @type {Uint8Array<ArrayBuffer>} */ (zstd.decode(packed, header[1]));
  let at = data.indexOf(10) + 1;
  /** @type {{path: string, size: number}[]} */
  const index = JSON.parse(new TextDecoder().decode(data.subarray(0, at)));
  return new Map(index.map(({path, size}) => [path, data.subarray(at, at += size)]));
}
