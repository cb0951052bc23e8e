// Keeps a reader's work in the browser, under the course's identity and not under its address.
//
// Each edit is an item of its own, so that two tabs do not write over each other. It names the version of the
// chapter that it was typed in, whose outline is stored too: only beside that can its cell be found again.
import * as database from 'idb-keyval';
import {randomName, storedKeys} from './dom.js';
import {Version} from './places.js';

/** @typedef {import('../types.js').Outline} Outline */
/** @typedef {import('./places.js').Place} Place */

/**
 * @typedef {object} Edit
 * @property {string} version the key of the outline
 * @property {number} at the place there of the cell that was edited, or that the reader's own cell stands by
 * @property {string} text
 * @property {{order: number, kind: 'code' | 'answer'}} [own] order counts cells from that one, and is below 0 above it
 * @property {number} [number] of the reader's own cell
 * @property {string} [pictures] the key of its attachments
 * @property {number} time
 * @property {boolean} [isRemoved] by Reset, Discard or the like, which can be undone
 * @property {boolean} [isDownloaded]
 * @property {boolean} [isUnsure] its cell is known only by an id that may have passed on
 */

/** @typedef {{key: string, edit: Edit, was: Outline, place?: Place}} Entry */

const MOST_REMOVED = 100;

export class Store {
  /** @type {Map<string, string>} what the browser has refused, which lasts as long as the page */
  #refused = new Map();
  /** @type {Map<string, Version | undefined>} by key, if it is of this course */
  #versions = new Map();
  /** @type {Map<string, import('../types.js').Attachments>} */
  #pictures = new Map();
  #hasAsked = false;

  /** @param {import('../types.js').Book} book @param {string} prefix @param {string} address */
  constructor(book, prefix, address) {
    this.book = book;
    this.prefix = prefix;
    this.address = address;
  }

  /** @param {string} key */
  #get(key) {
    try {
      return JSON.parse(this.#refused.get(key) ?? localStorage.getItem(key) ?? 'null');
    } catch {
      return null; // it is damaged, or there is no storage
    }
  }

  /** Reports whether the browser has taken it. @param {string} key @param {object} [value] */
  #set(key, value) {
    this.#refused.delete(key);
    try {
      if (value) localStorage.setItem(key, JSON.stringify(value));
      else localStorage.removeItem(key);
      return true;
    } catch {
      if (value) this.#refused.set(key, JSON.stringify(value));
      return false;
    }
  }

  /** @returns {{key: string, edit: Edit}[]} those of all courses with this prefix, the newest first */
  #edits() {
    const isEdit = (/** @type {string} */ key) => key.startsWith(`${this.prefix}edit `);
    const keys = new Set([...storedKeys(isEdit), ...[...this.#refused.keys()].filter(isEdit)]);
    return [...keys].map(key => ({key, edit: this.#get(key)}))
      .filter(({edit}) => typeof edit?.text === 'string').sort((a, b) => b.edit.time - a.edit.time);
  }

  /** @param {string} key @returns {Edit | null} */
  edit(key) { return this.#get(key); }

  /** Returns this course's edits, the newest first. @returns {Entry[]} */
  entries() {
    return this.#edits().flatMap(({key, edit}) => {
      const version = this.#version(edit.version);
      return version ? [{key, edit, was: version.was, place: version.placeOf(edit.at)}] : [];
    });
  }

  /**
   * The prefix tells modules and students apart, but one module may publish several things, and many courses have
   * none. Any one sign of a course may change: its title, its folder, its address. So a version is this course's
   * if it has one of them and half of its cells are here, or two and a quarter. With a module of the lecturer's own,
   * or at the same address, two are enough.
   * @param {string} key
   */
  #version(key) {
    if (this.#versions.has(key)) return this.#versions.get(key);
    /** @type {Outline & {signs: string[], address: string} | null} */
    const was = this.#get(key);
    if (!was?.cells) return undefined;
    const {chapters, signs, hasModule} = this.book, isHere = was.address === this.address;
    const shared = was.signs.filter(sign => signs.includes(sign)).length + Number(isHere);
    const version = shared ? new Version(was, chapters) : undefined;
    const isOurs = shared >= 2 ? isHere || hasModule || version?.survives(1 / 4) : version?.survives(1 / 2);
    this.#versions.set(key, isOurs ? version : undefined);
    return this.#versions.get(key);
  }

  newKey() { return `${this.prefix}edit ${randomName()}`; }

  /** Returns the key of a chapter's present version, which it stores. @param {Outline} chapter */
  versionOf(chapter) {
    const {address, book: {signs}} = this, key = `${this.prefix}version ${chapter.digest} ${address}`;
    if (!this.#get(key) || this.#refused.has(key)) this.#set(key, {...chapter, signs, address});
    return key;
  }

  /** Reports whether the browser will keep it. Without an edit it deletes. @param {string} key @param {Edit} [edit] */
  save(key, edit) {
    const old = this.edit(key), isKept = this.#set(key, edit) && !this.#refused.has(edit?.version ?? '');
    if (old && (old.version !== edit?.version || old.pictures !== edit.pictures || edit.isRemoved)) this.#tidy(old);
    if (!this.#hasAsked) navigator.storage?.persist?.().catch(() => {}); // or Safari may clear it after a week
    this.#hasAsked = true;
    return isKept;
  }

  /** Deletes the oldest removed edits, and what only they or a replaced one needed. @param {Edit} replaced */
  #tidy(replaced) {
    const expired = this.#edits().filter(({edit}) => edit.isRemoved).slice(MOST_REMOVED);
    for (const {key} of expired) this.#set(key);
    const needed = new Set(this.#edits().flatMap(({edit}) => [edit.version, edit.pictures]));
    for (const {version, pictures} of [replaced, ...expired.map(({edit}) => edit)]) {
      if (!needed.has(version)) this.#set(version);
      if (pictures && !needed.has(pictures)) database.del(pictures).catch(() => {}); // it only takes up room
    }
  }

  /**
   * Pictures would not fit beside the edits. It throws if the browser refuses.
   * @param {import('../types.js').Attachments} attachments
   */
  async savePictures(attachments) {
    const key = `${this.prefix}pictures ${randomName()}`;
    await database.set(key, attachments);
    this.#pictures.set(key, attachments);
    return key;
  }

  /** @param {string | undefined} key @returns {Promise<import('../types.js').Attachments | undefined>} */
  async pictures(key) {
    if (key && !this.#pictures.has(key)) this.#pictures.set(key, await database.get(key) ?? {});
    return this.#pictures.get(key ?? '');
  }
}
