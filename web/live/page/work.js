// Keeps the page's cells and the stored work in step, in both directions, and shows the work that has no cell.
import {button, make, say} from './dom.js';
import {read, REWORDED, wordsIn} from './match.js';
import {printed} from './outputs.js';
import {questionAt} from './places.js';

/** @typedef {import('./cell.js').Cell} Cell */
/** @typedef {import('./store.js').Edit} Edit */
/** @typedef {import('./store.js').Entry} Entry */

/** @param {Pick<Edit, 'text' | 'own' | 'pictures'> | null | undefined} edit */
const contentOf = edit => JSON.stringify([edit?.text, edit?.own, edit?.pictures]);

/** Returns what stands above the line that asks for an answer. @param {string} source */
const askedIn = source => source.slice(0, Math.max(0, `\n${source}`.indexOf('\nYOUR ANSWER HERE')));

/** @param {string} a @param {string} b */
function shareMostWords(a, b) {
  const these = new Set(wordsIn(a)), those = new Set(wordsIn(b));
  return 2 * [...these].filter(word => those.has(word)).length > Math.max(these.size, those.size);
}

export class Work {
  /** @type {Map<Cell, {key: string, stored: string, shown: string}>} each cell's edit, as stored and as shown */
  #held = new Map();
  #isShowing = false;
  #leftovers = make('details', {className: 'live-leftovers'});
  #bin = make('details', {className: 'live-bin'});
  #warning = make('p', {className: 'live-warning', role: 'alert'},
    say('This browser does not keep your edits. Download the notebook before you leave the page.'));

  /**
   * @param {import('./main.js').Page} page @param {import('./store.js').Store} store
   * @param {import('../types.js').Outline} outline
   */
  constructor(page, store, outline) {
    this.page = page;
    this.store = store;
    this.outline = outline;
    addEventListener('storage', ({key}) => key?.startsWith(store.prefix) && this.show());
    addEventListener('pageshow', ({persisted}) => persisted && this.show()); // a page that was put away heard nothing
  }

  /** @param {Cell} cell @returns {Pick<Edit, 'text' | 'own' | 'pictures'> | undefined} */
  #contentIn(cell) {
    if (!cell.isEdited && !(cell.isTaken && cell.published.kind === 'snippet')) return undefined;
    const {cells} = this.page, order = cells.indexOf(cell) - cells.indexOf(cell.anchor ?? cell);
    const {text, pictures} = cell;
    return {text, pictures, own: cell.anchor && {order, kind: cell.isProse ? 'answer' : 'code'}};
  }

  /** Stores a cell, and the places of the reader's own cells beside it. @param {Cell} changed */
  save(changed) {
    if (this.#isShowing) return;
    const anchor = changed.anchor ?? changed;
    for (const cell of this.page.cells.filter(other => other === changed || other.anchor === anchor)) {
      const content = this.#contentIn(cell), shown = contentOf(content), held = this.#held.get(cell);
      if (shown === (held?.shown ?? contentOf(undefined))) continue;
      const old = held && this.store.edit(held.key); // if another tab has just changed it, that text stays as well
      const key = held && contentOf(old) === held.stored && !old?.isRemoved ? held.key : this.store.newKey();
      const edit = content && {
        ...content, version: this.store.versionOf(this.outline), at: anchor.published.place, time: Date.now(),
        number: cell.anchor && cell.number,
      };
      if (!this.store.save(key, edit)) cell.code.after(this.#warning);
      if (edit) this.#held.set(cell, {key, stored: shown, shown});
      else this.#held.delete(cell);
      this.page.onEdit();
    }
  }

  /** @param {string} key @param {Partial<Edit>} change */
  #amend(key, change) {
    const edit = this.store.edit(key);
    if (edit) this.store.save(key, {...edit, ...change});
  }

  /** Puts a cell's work where Undo finds it, before the cell is reset, deleted or replaced. @param {Cell} cell */
  setAside(cell) {
    const held = this.#held.get(cell);
    if (!held) return;
    if (cell.isEdited && cell.text.trim()) this.#amend(held.key, {isRemoved: true, time: Date.now()});
    else this.store.save(held.key);
    this.#held.delete(cell);
    queueMicrotask(() => this.show());
  }

  /** Brings removed work back. What has been typed in its cell since is set aside in turn. @param {Entry} entry */
  #undo(entry) {
    const cell = this.#cellOf(entry);
    if (cell && !entry.edit.own) this.setAside(cell);
    this.#amend(entry.key, {isRemoved: false, isDownloaded: false, time: Date.now()});
    this.show();
    this.#holder(entry)?.reveal();
  }

  /** @param {Entry} entry */
  #holder({key}) { return [...this.#held].find(([, held]) => held.key === key)?.[0]; }

  get isDownloaded() { return [...this.#held.values()].every(({key}) => this.store.edit(key)?.isDownloaded); }

  markDownloaded() {
    for (const {key} of this.#held.values()) this.#amend(key, {isDownloaded: true});
    this.page.onDownload();
  }

  /** Returns the published cell that an edit belongs in, or follows. @param {Entry} entry */
  #cellOf({edit, was, place}) {
    if (place?.chapter !== this.outline.name) return undefined;
    const cell = this.page.cells.find(other => !other.anchor && other.published.place === place.to);
    if (edit.own || !cell) return cell;
    const given = was.cells[edit.at], now = this.outline.cells[place.to];
    if (cell.published.locked || given.kind !== now.kind) return undefined;
    // In a chapter, an example that is rewritten past recognition is another example.
    const isSame = place.alike || shareMostWords(given.text, now.text) || read(was.cells)[edit.at].isLike;
    return isSame || this.page.chapter.homework ? cell : undefined;
  }

  /** Whether an edit is this page's to show, in a cell or without one. @param {Entry} entry */
  #concerns({was, place}) {
    const name = place?.chapter ?? was.name;
    return name === this.outline.name || !this.store.book.chapters.some(chapter => chapter.name === name);
  }

  /** Makes the page show what is stored, which another tab may have changed. */
  show() {
    const entries = this.store.entries().filter(entry => this.#concerns(entry));
    const removed = entries.filter(({edit}) => edit.isRemoved), leftovers = [];
    /** @type {Map<Cell, Entry>} */
    const placed = new Map(), own = [];
    for (const entry of entries.filter(({edit}) => !edit.isRemoved)) {
      const cell = this.#cellOf(entry), newer = cell && placed.get(cell);
      if (cell && entry.edit.own) own.push({entry, anchor: cell, ...entry.edit.own});
      else if (cell && !newer) placed.set(cell, entry);
      else if (entry.edit.text.trim()) leftovers.push(entry);
    }
    this.#isShowing = true;
    for (const {entry, anchor, order, kind} of own.sort((a, b) => Math.abs(a.order) - Math.abs(b.order))) {
      const {cells} = this.page, side = order < 0 ? 'before' : 'after';
      const inner = cells[cells.indexOf(anchor) + order - Math.sign(order)]; // one step nearer to the published cell
      const number = this.page.freeNumber(entry.edit.number, own.map(other => other.entry.edit.number));
      const neighbour = inner?.anchor === anchor ? inner : anchor;
      placed.set(this.#holder(entry) ?? this.page.add(neighbour, kind, side, number), entry);
    }
    for (const cell of [...this.#held.keys()].filter(other => !placed.has(other))) {
      this.#held.delete(cell);
      if (cell.anchor) this.page.remove(cell);
      else cell.reset();
      this.page.onEdit();
    }
    for (const [cell, entry] of placed) this.#fill(cell, entry);
    this.#isShowing = false;
    for (const cell of this.page.cells) {
      const last = removed.find(entry => !entry.edit.own && this.#cellOf(entry) === cell);
      cell.offerUndo(last && (() => this.#undo(last)));
    }
    this.#list(this.#bin, say('Work that you have removed'), removed, say('Undo'), entry => this.#undo(entry));
    const title = say('Edits of yours that no longer have a cell');
    this.#list(this.#leftovers, title, leftovers, say('Discard'), ({key}) => {
      this.#amend(key, {isRemoved: true, time: Date.now()});
      this.#bin.open = true;
      this.show();
    });
    this.#leftovers.open ||= leftovers.some(({was}) => was.name === this.outline.name || this.page.chapter.homework);
    this.page.onDownload();
  }

  /** @param {Cell} cell @param {Entry} entry */
  #fill(cell, {key, edit, was, place}) {
    const held = this.#held.get(cell), stored = contentOf(edit);
    if (held?.key === key && held.stored === stored) return;
    const {source, question} = cell.published, given = edit.own ? '' : was.cells[edit.at].text, asked = askedIn(given);
    const hasOldQuestion = question && asked && edit.text.startsWith(asked);
    const text = hasOldQuestion ? question + edit.text.slice(asked.length) : edit.text;
    Object.assign(cell, {pictures: edit.pictures, text, isTaken: true});
    this.#held.set(cell, {key, stored, shown: contentOf(this.#contentIn(cell))});
    cell.clearNotes();
    if (edit.isUnsure) {
      cell.note(say('An earlier version of this page kept this work. Check that it is under the right question.'));
    } else if (place?.certainty === REWORDED) {
      cell.note(
        say('The lecturer has rewritten the question since you wrote this. Check that your work still belongs here.'),
        questionAt(was.cells, edit.at));
    }
    if (cell.isEdited && given !== source + (cell.published.checks ?? '')) {
      cell.note(say('The lecturer has changed this cell since you edited it. Reset takes the new text.'), source);
    }
    this.page.onEdit();
  }

  /**
   * Lists work under the chapter's title, each piece with the question that it was typed for.
   * @param {HTMLDetailsElement} box @param {string} title @param {Entry[]} entries
   * @param {string} label @param {(entry: Entry) => void} act
   */
  #list(box, title, entries, label, act) {
    box.replaceChildren(make('summary', {}, title), ...entries.map(entry => make('div', {className: 'live-bar'},
      make('p', {className: 'live-asked'}, questionAt(entry.was.cells, entry.edit.at)),
      printed('out', entry.edit.text), button('', label, () => act(entry)))));
    const top = document.querySelector(':is(article, .sheet) h1') ?? this.page.cells[0].host;
    if (!entries.length) box.remove();
    else if (!box.isConnected) top.after(box);
  }
}
