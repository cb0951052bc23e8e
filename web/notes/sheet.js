// A sheet is the face of one slide. It shows the page's own elements, in the page's style, enlarged.
import {all, make} from './dom.js';

/** How much a sheet enlarges: as a rule, at most for a lone picture, before it tries columns, and before it scrolls. */
export const zooms = {usual: 1.5, picture: 2, small: 1, least: 0.5};

/**
 * Whether a picture or a listing has most of the width that it would like.
 * @param {HTMLElement} part
 */
export function isUncramped(part) {
  if (part instanceof HTMLImageElement) return part.clientWidth >= 0.8 * part.naturalWidth;
  const lines = (part.textContent ?? '').split('\n').length;
  return part.clientHeight <= (1.3 * lines + 2) * parseFloat(getComputedStyle(part).lineHeight);
}

export class Sheet {
  /** @param {HTMLElement} [heading] */
  constructor(heading) {
    this.content = make('div', {className: 'content'});
    this.frame = make('div', {className: 'frame'}, this.content);
    this.element = make('div', {className: 'sheet'}, ...heading ? [heading] : [], this.frame);
    /** @type {Node[]} what the speaker sees */
    this.notes = [];
    /** Whether it has the heading of the sheet before. */
    this.continues = Boolean(heading?.matches('.running'));
    /** Whether it goes below the sheet before. */
    this.isSubslide = false;
  }

  /** @param {number} zoom */
  fitsAt(zoom) {
    const {frame, content} = this;
    content.style.setProperty('zoom', String(zoom));
    return frame.scrollHeight <= frame.clientHeight &&
      [frame, ...all('.wide, .katex-display, .rich, .prose, .lf-scroll', content)].every(box => box.scrollWidth <= box.clientWidth + 1);
  }

  /** Takes the largest zoom at which nothing is cut off. What is tall and narrow goes into columns. */
  fit() {
    const {content} = this;
    const isPicture = !all('pre, p, li', content).some(text => text.checkVisibility() && !text.closest('.lg, .lf'));
    // An editor or a player cannot be cut in two.
    const mayBeCut = !content.querySelector('.cm-editor, .lg, .lf');
    const fitsIn = (/** @type {number} */ columns, /** @type {number} */ zoom) => {
      content.style.columnCount = columns > 1 ? String(columns) : '';
      content.classList.toggle('columns', columns > 1);
      const hasRoom = (/** @type {HTMLElement} */ part) => part.scrollWidth <= part.clientWidth + 1 && isUncramped(part);
      return this.fitsAt(zoom) && (columns === 1 || all('img, pre', content).every(hasRoom));
    };
    let zoom = isPicture ? zooms.picture : zooms.usual;
    while (!fitsIn(1, zoom) && zoom > zooms.least) zoom = Math.round(20 * zoom - 1) / 20;
    if (zoom >= zooms.small || !mayBeCut) return;
    for (let larger = zooms.usual; larger > zoom + 0.05; larger -= 0.1) {
      if (fitsIn(2, larger) || fitsIn(3, larger)) return;
    }
    fitsIn(1, zoom);
  }
}
