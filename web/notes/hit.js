// Shows on a page what the search has found there.
import {all, make} from './dom.js';
import {bestPlace, fold} from './query.js';

/** @typedef {{node: Node, start: number, end: number}} Part a text, a formula or a picture, and its place in the section's text */

const wholes = '.katex-display, .katex, .mathjax, img, .lectern-game, .lectern-frames, .lectern-values, .lectern-trace';

/**
 * The words of a formula or picture, as the index has them.
 * @param {HTMLElement} whole
 */
function wordsOf(whole) {
  const pictures = whole instanceof HTMLImageElement ? [whole] : all(':scope > img', whole);
  if (pictures.length) return ` ${pictures.map(picture => picture.getAttribute('alt')).join(' ')} `;
  return whole.dataset.text ?? whole.ariaLabel ?? whole.querySelector('math')?.textContent ?? '';
}

/**
 * Reads from a heading to the next, or else all of some other element.
 * @param {HTMLElement} start
 */
function read(start) {
  /** @type {Part[]} */
  const parts = [];
  let text = '';
  /**
   * @param {Node} node
   * @returns {boolean} whether to go on
   */
  function visit(node) {
    if (node instanceof HTMLHeadingElement && node !== start) return false;
    if (node instanceof HTMLElement && node.matches('button, script, style, .fold > summary')) return true;
    if (node instanceof Text || node instanceof HTMLElement && node.matches(wholes)) {
      parts.push({node, start: text.length, end: (text += node instanceof Text ? node.data : wordsOf(node)).length});
      return true;
    }
    if (node instanceof Element && node.matches('p, div, li, td, th, br, pre, summary')) text += ' ';
    return [...node.childNodes].every(visit);
  }
  /** @type {Node | null} */
  let node = start;
  while (node && visit(node) && start instanceof HTMLHeadingElement) {
    while (node && !node.nextSibling) node = node.parentElement?.matches('article') ? null : node.parentNode;
    node = node?.nextSibling ?? null;
  }
  return {parts, text: fold(text)};
}

/**
 * @param {Part} part
 * @param {number} from
 * @param {number} to
 */
function mark({node, start, end}, from, to) {
  if (node instanceof HTMLElement) {
    node.classList.add('found');
    return node;
  }
  const range = new Range(), marker = make('mark', {className: 'hit'});
  range.setStart(node, Math.max(from, start) - start);
  range.setEnd(node, Math.min(to, end) - start);
  range.surroundContents(marker);
  return marker;
}

/**
 * Marks the matches in a section, unfolds the best one, and brings it to the middle of the window.
 * @param {HTMLElement} section its heading
 * @param {import('./query.js').Query} query
 */
export function showHit(section, query) {
  for (const old of all('mark.hit')) old.replaceWith(...old.childNodes);
  for (const old of all('.found')) old.classList.remove('found');
  const {parts, text} = read(section), best = bestPlace(text, query);
  let shown;
  // From the end, so that splitting a text does not move the matches before.
  for (const {index: from, 0: match} of [...text.matchAll(query.any)].reverse()) {
    for (const part of parts.filter(p => p.start < from + match.length && from < p.end).reverse()) {
      const marker = mark(part, from, from + match.length);
      if (from + match.length > best) shown = marker;
    }
  }
  for (let box = shown?.closest('details'); box; box = box.parentElement?.closest('details')) box.open = true;
  shown?.scrollIntoView({block: 'center'});
}
