// Finds the cells of a chapter as a reader once saw it in the course as it is published now.
import {matchCells, question, read, REWORDED, SURE} from './match.js';

/** @typedef {import('../types.js').Outline} Outline */
/** @typedef {import('./match.js').Pair} Pair */
/** @typedef {Pair & {chapter: string}} Place */

/** A mere place at the top of a chapter, or under a heading that all have, shows nothing. @param {Pair} pair */
export const isFound = pair => pair.certainty === SURE && pair.alike;

/** An earlier version of a chapter. It looks into other chapters only when it must, since a book is slow to match. */
export class Version {
  /** @type {Map<Outline, Pair[]>} */
  #byText = new Map();
  /** @type {Outline | undefined} the chapter that it has become, whatever its name is now */
  #home;
  /** @type {Pair[]} */
  #pairs;

  /** @param {Outline} was @param {Outline[]} book */
  constructor(was, book) {
    this.was = was;
    this.book = book;
    const namesake = book.find(chapter => chapter.name === was.name);
    if (namesake?.digest === was.digest) {
      this.#home = namesake;
      this.#pairs = was.cells.map((_, to) => ({to, certainty: SURE, alike: true}));
      return;
    }
    const foundIn = (/** @type {Outline} */ chapter) => this.#pairsByText(chapter).filter(isFound).length;
    const holdsMost = (/** @type {Outline} */ chapter) => 2 * foundIn(chapter) > was.cells.length;
    this.#home = namesake && holdsMost(namesake) ? namesake :
      book.filter(holdsMost).sort((a, b) => foundIn(b) - foundIn(a))[0] ?? namesake;
    this.#pairs = matchCells(was.cells, this.#home?.cells ?? []);
  }

  /** Names and ids mean nothing in another chapter. @param {Outline} chapter */
  #pairsByText(chapter) {
    const pairs = this.#byText.get(chapter) ??
      matchCells(this.was.cells.map(({kind, text}) => ({kind, text})), chapter.cells);
    this.#byText.set(chapter, pairs);
    return pairs;
  }

  /** Returns where one of its cells is now, if anywhere. @param {number} at @returns {Place | undefined} */
  placeOf(at) {
    if (!this.#pairs[at]) return undefined;
    const here = {...this.#pairs[at], chapter: this.#home?.name ?? ''};
    if (isFound(here)) return here;
    const elsewhere = this.book.filter(chapter => chapter !== this.#home)
      .map(chapter => ({...this.#pairsByText(chapter)[at], chapter: chapter.name})).filter(isFound);
    if (elsewhere.length === 1) return elsewhere[0];
    return here.certainty >= REWORDED ? here : undefined;
  }

  /** Reports whether more than a share of its cells are in the book. @param {number} share */
  survives(share) {
    const least = share * this.was.cells.length;
    return this.#pairs.filter(isFound).length > least ||
      this.was.cells.map((_, at) => this.placeOf(at)).filter(place => place && isFound(place)).length > least;
  }
}

/** Returns the question above a cell, as it was written. @param {Outline['cells']} cells @param {number} at */
export function questionAt(cells, at) {
  const readings = read(cells), end = question(readings, at) + 1;
  let start = Math.max(end - 1, 0);
  while (start > 0 && !readings[start].isHeading && readings[start - 1].asks) start--;
  return cells.slice(start, end).map(cell => cell.text).join('\n\n');
}
