// The live page: its cells in order, what the reader has done to them, and which outputs that has outdated.
import css from './live.css';
import {Cell} from './cell.js';
import {button, HOSTS, load, make, messageOf, olderKeys, once, say} from './dom.js';
import {Exercise} from './exercise.js';
import {homeworkBar} from './homework.js';
import {download, downloadLink, numberAsDownloaded, publishedNotebook, withEdits} from './ipynb.js';
import {Markup} from './markup.js';
import {Store} from './store.js';
import {takeOver} from './takeover.js';
import {Toolchain} from './toolchain.js';
import {Work} from './work.js';

/** @typedef {import('../types.js').Chapter} Chapter */
/** @typedef {import('../types.js').Source} Source */

/** @param {Cell} cell @returns {Source} */
const sourceOf = cell => ({number: cell.number, source: cell.text});

/** @param {Source[]} a @param {Source[]} b */
const areSame = (a, b) => a.length === b.length && a.every(({source}, i) => source === b[i].source);

/** Returns the element of a published cell, in the shape that a code cell has. @param {import('../types.js').Published} cell */
function hostOf({key, kind}) {
  const element = document.querySelector(`${HOSTS}[data-live="${key}"]`), host = make('div', {className: 'cell'});
  if (!element || kind === 'code') return element ?? host;
  element.after(host); // an answer's question stays above it
  element.removeAttribute('data-live');
  host.setAttribute('data-live', key);
  if (kind === 'snippet') host.append(element);
  return host;
}

export class Page {
  /** @type {Cell | undefined} the test that "Run the tests" has reached */
  testing;
  /** The reader has gone into a cell of Go, so Go is loaded or on its way. */
  isWarm = false;
  onEdit = () => {};
  /** It is called when work may have been downloaded, here or in another tab. */
  onDownload = () => {};
  /** @type {Set<Cell>} */
  #waitingForGo = new Set();
  #loaded = 0;
  #timer = 0;
  #checks = 0;
  #added = 0;

  /** @param {Chapter} chapter @param {import('../types.js').Book} book @param {import('../types.js').Site} site */
  constructor(chapter, book, {folder, prefix, copy}) {
    this.chapter = chapter;
    this.toolchain = new Toolchain(chapter, folder);
    this.toolchain.onProgress = fraction => {
      this.#loaded = fraction;
      for (const cell of this.#waitingForGo) cell.showLoading(fraction);
    };
    const players = once(() => load(new URL(chapter.scripts.players, folder))); // the page's own may not draw data
    /** @type {import('./outputs.js').Renderers} */
    this.renderers = {
      markup: new Markup(once(async () => {
        /** @type {{katex: import('./markup.js').KaTeX, css: string}} */
        const math = await load(new URL(chapter.scripts.math, folder));
        document.head.prepend(make('style', {}, math.css));
        return math.katex;
      })),
      startPlayers: async root => { await players(); Reflect.get(window, 'lecternStartPlayers')(root); },
    };
    this.cells = chapter.cells.map(cell => new (cell.checks ? Exercise : Cell)(this, cell, hostOf(cell)));
    for (const cell of this.cells) cell.madeBy = this.publishedUpTo(cell);
    this.downloadButton = button('live-download', say('Download with my edits'), () => this.download().catch(error => alert(messageOf(error))));
    const store = new Store(book, prefix, folder.pathname + copy), outline = book.chapters[chapter.inBook];
    takeOver(store, outline, olderKeys(folder, copy));
    this.work = new Work(this, store, outline);
    if (chapter.homework && chapter.notebook) this.#setHomework(chapter.notebook);
    this.work.show();
    addEventListener('focusin', ({target}) => {
      const cell = this.cells.find(other => other.editor && other.code.contains(/** @type {Node} */ (target)));
      if (cell) this.warmUp(cell);
    });
    this.#checkOutputs();
  }

  /** @param {import('../types.js').Notebook} notebook */
  #setHomework(notebook) {
    document.querySelector('article')?.append(homeworkBar(this, notebook));
    for (const cell of this.cells) {
      if (cell.published.kind === 'snippet') cell.code.append(button('live-edit', say('Edit'), () => this.edit(cell.published.key)));
      else if (cell.published.test !== 'hidden') cell.open();
    }
  }

  /** @param {string} key */
  edit(key) {
    const cell = this.cells.find(other => other.published.key === key);
    cell?.reveal();
    if (cell) this.warmUp(cell);
  }

  /** Loads Go while the reader types. @param {Cell} cell */
  warmUp(cell) {
    if (cell.isProse || this.isWarm) return;
    this.isWarm = true;
    this.load(cell).then(() => this.cells.some(other => other.isRunning) ? undefined : this.toolchain.warmUp())
      .catch(error => cell.say(messageOf(error), 'failed'));
  }

  /** Loads Go, showing in the cell how far that has got. @param {Cell} cell */
  async load(cell) {
    if (this.toolchain.isReady) return;
    this.#waitingForGo.add(cell);
    cell.showLoading(this.#loaded);
    await this.toolchain.builder().finally(() => this.#waitingForGo.delete(cell));
    this.#checkOutputsSoon();
  }

  /** @param {Cell} last */
  sourcesUpTo(last) {
    return this.cells.slice(0, this.cells.indexOf(last) + 1).filter(cell => cell === last || cell.counts).map(sourceOf);
  }

  /** @param {Cell} last */
  publishedUpTo({published: last}) {
    const {cells} = this.chapter;
    return cells.slice(0, cells.indexOf(last) + 1).filter(cell => cell === last || cell.kind === 'code' && !cell.skipped).map(({number, source}) => ({number, source}));
  }

  /**
   * Adds an empty cell of the reader's own.
   * @param {Cell} next @param {'code' | 'answer'} kind @param {'before' | 'after'} side
   */
  add(next, kind = 'code', side = 'after', number = this.freeNumber()) {
    const host = make('div', {className: 'cell'});
    const key = `own${++this.#added}`;
    host.setAttribute('data-live', key);
    next.host[side](host);
    const {index, place} = next.published, anchor = next.anchor ?? next;
    const cell = new Cell(this, {key, kind, number, index, place, source: ''}, host, anchor);
    this.cells.splice(this.cells.indexOf(next) + Number(side === 'after'), 0, cell);
    cell.open();
    this.changed(cell);
    return cell;
  }

  /**
   * Returns a number for a cell of the reader's own: the one that it had, if it can.
   * @param {number} [had] @param {(number | undefined)[]} [reserved] for others that are about to be added
   */
  freeNumber(had = 0, reserved = []) {
    const taken = this.cells.map(cell => cell.number);
    const first = 1 + Math.max(...this.chapter.cells.map(cell => cell.number));
    if (had >= first && !taken.includes(had)) return had;
    let number = first;
    while (taken.includes(number) || reserved.includes(number)) number++;
    return number;
  }

  /** Removes a cell of the reader's own, and returns its neighbour. @param {Cell} cell */
  remove(cell) {
    const at = this.cells.indexOf(cell);
    cell.stop();
    this.work.setAside(cell);
    this.cells.splice(at, 1);
    cell.host.remove();
    this.changed(cell.anchor ?? cell);
    return this.cells[Math.max(at - 1, 0)];
  }

  /** @param {Cell} cell */
  changed(cell) {
    if (this.chapter.homework) numberAsDownloaded(this.cells);
    this.work.save(cell);
    this.#checkOutputsSoon();
  }

  #checkOutputsSoon() {
    this.#checks++;
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.#checkOutputs(), 400);
  }

  /** Marks each output that the cells as they now stand might not give. Until Go has loaded, that is any below an edit. */
  async #checkOutputs() {
    const check = ++this.#checks, {toolchain} = this;
    if (!this.downloadButton.isConnected && this.cells.some(cell => cell.isTaken || cell.anchor)) downloadLink()?.after(this.downloadButton);
    for (const cell of this.cells) {
      const now = this.sourcesUpTo(cell);
      let isOutdated = cell.hasOutput && !areSame(now, cell.madeBy);
      if (isOutdated && toolchain.canPlan && cell.text === cell.madeBy.at(-1)?.source) {
        if (toolchain.building) return this.#checkOutputsSoon(); // asking would slow that
        try {
          isOutdated = await toolchain.digest(cell.madeBy) !== await toolchain.digest(now);
        } catch {} // so it stays in doubt
        if (check !== this.#checks) return;
      }
      cell.markOutdated(isOutdated);
    }
    return true;
  }

  async download() {
    const published = this.chapter.notebook ?? await publishedNotebook();
    this.work.show();
    if (!await this.#checkOutputs()) { // it was overtaken
      for (const cell of this.cells) cell.markOutdated(!areSame(this.sourcesUpTo(cell), cell.madeBy));
    }
    download(this.chapter.name, await withEdits(published, this.cells));
    this.work.markDownloaded();
  }
}

/** @param {Chapter} chapter @param {import('../types.js').Book} book @param {import('../types.js').Site} site */
export function start(chapter, book, site) {
  document.head.append(make('style', {}, css));
  return new Page(chapter, book, site);
}

Object.assign(document.currentScript ?? {}, {value: start});
