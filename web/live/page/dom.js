// Small tools that the loader and the editor share.
import {make, say} from '../../notes/dom.js';

export {make, say};

/** Selects the elements of cells. A speaker's notes may hold copies of them. */
export const HOSTS = '[data-live]:not(aside.notes *)';

/** @param {string} className @param {string} label @param {() => void} onclick */
export const button = (className, label, onclick) => make('button', {className, type: 'button', onclick}, label);

/**
 * Loads a script, and returns what it hands over. A page on a disk can fetch nothing in any other way.
 * @template T @param {URL} address @returns {Promise<T>}
 */
export function load(address) {
  return new Promise((resolve, reject) => {
    const script = make('script', {src: address.href});
    script.onload = () => {
      script.remove();
      resolve(Reflect.get(script, 'value'));
    };
    script.onerror = () => {
      script.remove();
      reject(new Error(say('%s did not load. Check the connection, or reload the page: your edits are kept.', address.pathname.replace(/.*\//, ''))));
    };
    document.head.append(script);
  });
}

/** Remembers a promise, unless it fails. @template T @param {() => Promise<T>} start */
export function once(start) {
  /** @type {Promise<T> | undefined} */
  let started;
  return () => started ??= start().catch(error => {
    started = undefined;
    throw error;
  });
}

export const randomName = () => crypto.getRandomValues(new Uint32Array(2)).join('-');

/** @param {unknown} error */
export const messageOf = error => error instanceof Error ? error.message : String(error);

/** Returns the keys in the browser's storage that pass a test. @param {(key: string) => boolean} test */
export function storedKeys(test) {
  try {
    return Object.keys(localStorage).filter(test);
  } catch {
    return []; // the editor says that there is no storage, when it has something to keep
  }
}

/**
 * Returns the keys under which earlier pages kept their edits: by address, in which Moodle counts a resource's saves.
 * @param {URL} folder @param {string} copy names one copy of a homework
 */
export function olderKeys(folder, copy) {
  const lasting = (/** @type {string} */ key) => key.replace(/\/content\/\d+\//, '/content/');
  const prefix = lasting(`lectern-live ${folder.pathname} ${encodeURIComponent(copy)} `);
  return storedKeys(key => lasting(key).startsWith(prefix));
}
