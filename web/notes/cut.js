// Deals a chapter's cells out to sheets. It measures them as it goes, so they must be in the document.
import {all, make} from './dom.js';
import {isUncramped, Sheet} from './sheet.js';
import {split} from './split.js';

/** The least zoom at which a sheet may take more, keep a paragraph with its cell, keep one thing whole, and set words beside a picture. */
const zoom = {full: 1.4, together: 1.2, whole: 1.1, beside: 1};
/** A sheet with this many characters of prose takes no further paragraph. */
const enoughProse = 600;
/** A sheet with less, and nothing else, is better joined to a neighbour. */
const littleProse = 330;

/** @param {HTMLElement} cell */
const isOnlySetup = cell => cell.matches('.cell:not([data-live]):has(> .fold:only-child > .code)') ||
  cell.matches('.cell:has(> .code:only-child)') && /^import (\([^)]*\)|".*")\s*$/.test(cell.querySelector('pre')?.textContent ?? '');

/**
 * Follows the author's slideshow metadata.
 * @param {HTMLElement[]} cells
 * @param {HTMLElement} stage
 */
function asMarked(cells, stage) {
  /** @type {Sheet[]} */
  const sheets = [];
  let into = stage;
  for (const cell of cells) {
    const type = cell.dataset.slide;
    if (type === 'slide' || type === 'subslide' || !sheets.length) {
      const sheet = new Sheet();
      sheet.isSubslide = type === 'subslide' && sheets.length > 0;
      sheets.push(sheet);
      stage.append(sheet.element);
      into = sheet.content;
    }
    const sheet = sheets[sheets.length - 1];
    if (type === 'fragment') into = sheet.content.appendChild(make('div', {className: 'fragment'}));
    if (type === 'notes') sheet.notes.push(cell);
    else into.append(cell);
  }
  return sheets;
}

/**
 * Whether a paragraph is a displayed formula, or the words after one.
 * @param {HTMLElement} block
 */
function continuesSentence(block) {
  const first = block.matches('p') ? block.firstChild : null;
  return first instanceof Element ? first.matches('.katex-display, .equation') : /^\p{Ll}/u.test(first?.textContent ?? '');
}

/**
 * The pieces that may go to different sheets: a heading, a paragraph or other block of prose, or a whole cell.
 * @param {HTMLElement} cell
 */
function piecesOf(cell) {
  if (!cell.matches('.prose:not([data-live], [data-slide=notes])') || [...cell.childNodes].some(node => node instanceof Text && node.data.trim())) return [cell];
  /** @type {HTMLElement[]} */
  const pieces = [];
  for (const child of all(':scope > *', cell)) {
    const last = pieces.at(-1);
    if (child instanceof HTMLHeadingElement) pieces.push(child);
    else if (last?.matches('.prose') && continuesSentence(child)) last.append(child);
    else pieces.push(make('div', {className: cell.className}, child));
  }
  if (cell.dataset.slide && pieces[0]) pieces[0].dataset.slide = cell.dataset.slide;
  return pieces;
}

/** @param {HTMLElement[]} elements */
const lengthOf = elements => elements.reduce((sum, element) => sum + (element.textContent?.length ?? 0), 0);

/** @param {HTMLElement} element */
const proseLength = element => lengthOf(all('p, li:not(:has(p))', element).filter(text => text.checkVisibility())) - lengthOf(all('p math, li math', element));

/**
 * A paragraph introduces the cell, list or formula after it, and a theorem its proof.
 * @param {HTMLElement} before
 * @param {HTMLElement} piece
 */
function introduces(before, piece) {
  if (piece.matches(':has(> .proof)')) return before.matches(':has(> .claim)');
  return before.matches('.prose:has(> :is(p, .exercise))') && (piece.matches('.cell') || /:\s*$/.test(before.textContent ?? ''));
}

/** A dealer cuts a deck from headings and cells alone. */
class Dealer {
  /** @param {HTMLElement} stage */
  constructor(stage) {
    this.stage = stage;
    /** @type {Sheet[]} */
    this.sheets = [];
    /** @type {HTMLElement} */
    this.heading = make('h2', {});
    this.sheet = new Sheet();
  }

  /** @param {HTMLElement} [heading] of a new section; otherwise the last one is repeated */
  turn(heading) {
    const last = this.sheets.at(-1);
    if (!heading && last && !last.content.hasChildNodes() && !last.element.matches('.title')) return;
    this.heading = heading ?? make('p', {className: 'running'}, ...this.heading.cloneNode(true).childNodes);
    this.sheets.push(this.sheet = new Sheet(this.heading));
    this.stage.append(this.sheet.element);
  }

  /**
   * Puts pieces on the present sheet, if they fit, with a cell's output below its code or else beside it.
   * @param {HTMLElement[]} pieces
   * @param {number} least zoom
   */
  tryToAdd(pieces, least) {
    const last = pieces[pieces.length - 1];
    this.sheet.content.append(...pieces);
    if (this.sheet.fitsAt(least)) return true;
    if (last.matches('.cell:has(> .code + :is(.figure, figure, .rich:has(table)):last-child)')) {
      last.classList.add('beside');
      if (this.sheet.fitsAt(least) && all('img, pre', last).every(part => isUncramped(part))) return true;
      last.classList.remove('beside');
    }
    for (const piece of pieces) piece.remove();
    return false;
  }

  /** @param {HTMLElement} piece */
  add(piece) {
    const {content} = this.sheet, before = /** @type {HTMLElement | null} */ (content.lastElementChild);
    const isCell = piece.matches('.cell'), isAside = piece.matches(':has(> :is(.footnotes, details))');
    const lead = before && introduces(before, piece) ? before : null;
    const isWordy = !isCell && !isAside && !lead && proseLength(content) + proseLength(piece) > enoughProse;
    const isNextExercise = piece.querySelector('.exercise') && content.querySelector('.exercise'); // each needs room for its answer
    const mayTell = !isAside && content.querySelector('.question'); // what follows a question often shows its answer
    const least = isAside || lead && lead === content.firstChild ? zoom.together : zoom.full;
    if (before && !isWordy && !isNextExercise && !mayTell && this.tryToAdd([piece], least)) return;
    this.turn();
    if (lead && lead !== content.firstChild) {
      if (this.tryToAdd([lead, piece], zoom.together)) return;
      content.append(lead);
    }
    if (this.tryToAdd([piece], zoom.whole)) return;
    this.sheet.content.append(piece);
    const rest = this.sheet.frame.scrollHeight > this.sheet.frame.clientHeight && split(piece);
    if (!rest) return;
    piece.remove();
    if (before && this.sheet.content !== content) { // the first part may fit the sheet before after all
      this.sheets.pop()?.element.remove();
      this.sheet = this.sheets[this.sheets.length - 1];
    }
    this.add(piece);
    this.add(rest);
  }
}

/**
 * Moves a remark that has a sheet to itself to the sheet before, or else to the cell after, if there is room in smaller type.
 * @param {Sheet[]} sheets
 */
function withoutStrays(sheets) {
  /** @type {Sheet[]} */
  const kept = [];
  sheets.forEach((sheet, i) => {
    const pieces = [...sheet.content.children], before = kept.at(-1), after = sheets[i + 1];
    /**
     * @param {Sheet | undefined} other
     * @param {'append' | 'prepend'} put
     */
    const joins = (other, put) => {
      if (!other || other.element.matches('.title') || put === 'append' && all('.question', other.content).length) return false;
      other.content[put](...pieces);
      const fits = other.fitsAt(zoom.whole);
      if (fits) other.notes.push(...sheet.notes);
      else sheet.content.append(...pieces);
      return fits;
    };
    const isStray = sheet.continues && proseLength(sheet.content) < littleProse && pieces.every(piece => piece.matches('.prose:not(:has(> :not(p)))'));
    if (isStray && (joins(before, 'append') || after?.continues && joins(after, 'prepend'))) sheet.element.remove();
    else kept.push(sheet);
  });
  return kept;
}

/** @param {Sheet} sheet */
const hasOnlyWords = ({content}) => content.hasChildNodes() && [...content.children].every(piece => piece.matches('.prose:not(:has(> :not(p, ul, ol)))'));

/** @param {Sheet} sheet */
const hasOnlyPictures = ({content}) => content.children.length === 1 && all('.cell .figure > img', content).length > 0 &&
  !all('pre, table', content).some(part => part.checkVisibility());

/**
 * Joins a sheet of words and a sheet with a tall picture, side by side, so that neither is shown without the other.
 * @param {Sheet[]} sheets
 */
function withWordsBesidePictures(sheets) {
  /** @type {Sheet[]} */
  const kept = [];
  for (const sheet of sheets) {
    const before = kept.at(-1), pair = before && sheet.continues ? [before, sheet] : [];
    const words = pair.find(hasOnlyWords), pictures = pair.find(hasOnlyPictures);
    if (before && words && pictures) {
      const text = [...words.content.children], [cell] = pictures.content.children;
      const row = before.content.appendChild(make('div', {className: 'beside'}, make('div', {}, ...text), cell));
      if (before.fitsAt(zoom.beside) && all('img', row).every(isUncramped)) {
        before.notes.push(...sheet.notes);
        sheet.element.remove();
        continue;
      }
      row.remove();
      words.content.append(...text);
      pictures.content.append(cell);
    }
    kept.push(sheet);
  }
  return kept;
}

/**
 * @param {HTMLElement[]} cells
 * @param {HTMLElement} stage
 */
function byHeadings(cells, stage) {
  const dealer = new Dealer(stage);
  for (const piece of cells.filter(cell => !isOnlySetup(cell)).flatMap(piecesOf)) {
    if (piece.matches('h1, h2, h3')) {
      dealer.turn(piece);
      dealer.sheet.element.classList.toggle('title', piece.matches('h1'));
    } else if (piece.dataset.slide === 'notes') {
      dealer.sheet.notes.push(piece);
    } else if (piece.matches('.subtitle, .byline, :has(> .subtitle, > .byline)')) {
      dealer.sheet.content.append(piece);
    } else {
      if (!dealer.sheets.length || dealer.sheet.element.matches('.title')) dealer.turn();
      piece.classList.toggle('fragment', piece.dataset.slide === 'fragment');
      dealer.add(piece);
    }
  }
  const sheets = withWordsBesidePictures(withoutStrays(dealer.sheets));
  sheets.forEach((sheet, i) => {
    if (!sheet.content.hasChildNodes()) sheet.element.classList.add('title');
    // While a cell is shown, the speaker has what the text says just before and just after it.
    for (const [edge, text] of [[sheet.content.firstElementChild, sheets[i - 1]?.content.lastElementChild],
      [sheet.content.lastElementChild, sheets[i + 1]?.element.querySelector('.running + * > .content > :first-child')]]) {
      if (edge?.matches('.cell') && text?.matches('.prose')) sheet.notes.push(text.cloneNode(true));
    }
  });
  return sheets;
}

/**
 * @param {HTMLElement} chapter whose children are its cells
 * @param {HTMLElement} stage where the sheets are put
 */
export function cut(chapter, stage) {
  const cells = all(':scope > :not([data-slide=skip])', chapter);
  return (cells.some(cell => cell.dataset.slide?.endsWith('slide')) ? asMarked : byHeadings)(cells, stage);
}
