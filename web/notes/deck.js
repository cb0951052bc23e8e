// Turns a chapter into slides. They are cut here and not at export, because only a browser knows how tall things are.
import Reveal from 'reveal.js';
import Notes from 'reveal.js/plugin/notes';
import {cut} from './cut.js';
import {all, around, elementAt, make} from './dom.js';

/** @typedef {import('./sheet.js').Sheet} Sheet */

/**
 * The speaker's window has none of our style, so a formula goes there as its MathML alone.
 * @param {Node[]} notes
 */
function forSpeaker(notes) {
  const aside = make('aside', {className: 'notes'}, ...notes);
  for (const formula of all('.katex', aside)) formula.replaceWith(...all('math', formula));
  for (const named of all('[id]', aside)) named.removeAttribute('id');
  return aside;
}

/** @param {Sheet[]} sheets */
function mount(sheets) {
  /** @type {HTMLElement[][]} */
  const columns = [];
  for (const sheet of sheets) {
    if (!sheet.isSubslide) columns.push([]);
    columns[columns.length - 1].push(make('section', {}, sheet.element, ...sheet.notes.length ? [forSpeaker(sheet.notes)] : []));
  }
  all('.slides')[0].append(...columns.map(column => column.length > 1 ? make('section', {}, ...column) : column[0]));
}

/**
 * A sheet is fitted again when a hint opens or a cell is run on it.
 * @param {Sheet} sheet
 */
function keepFitted(sheet) {
  let height = 0;
  new ResizeObserver(() => requestAnimationFrame(() => {
    if (!sheet.frame.clientHeight || sheet.content.offsetHeight === height) return;
    sheet.fit();
    height = sheet.content.offsetHeight;
  })).observe(sheet.content);
}

addEventListener('load', async () => {
  const [chapter] = all('article'), stage = make('div', {className: 'stage'});
  await Promise.all([document.fonts.ready, window.lecternDiagrams]);
  await Promise.allSettled([...document.images].map(image => image.decode()));
  document.body.append(stage);
  const sheets = cut(chapter, stage);
  all('.sheet.title', stage)[0]?.prepend(...all('.occasion'));
  for (const sheet of sheets) sheet.fit();
  mount(sheets);
  stage.remove();
  chapter.hidden = true;
  const deck = new Reveal(all('.reveal')[0], {
    width: 1280, height: 720, margin: 0, maxScale: 4, center: false, hash: true, slideNumber: 'c/t', transition: 'none',
    scrollActivationWidth: 0, plugins: [Notes],
  });
  await deck.initialize();
  sheets.forEach(keepFitted);
  addEventListener('keydown', event => { // a clicker sends these keys, and the slider last touched would take them
    if (!event.key.startsWith('Page') || !around(event, 'input[type=range]')) return;
    event.preventDefault();
    /** @type {HTMLElement} */ (event.target).blur();
  }, true);
  addEventListener('click', event => {
    const hash = around(event, '.sheet a[href^="#"]')?.getAttribute('href'), slide = hash && elementAt(hash)?.closest('section');
    if (!hash) return;
    event.preventDefault();
    event.stopPropagation();
    if (slide) deck.slide(deck.getIndices(slide).h, deck.getIndices(slide).v);
  }, true);
  Object.assign(window, {Reveal: deck}); // as in any deck of reveal.js, for remote controls and extensions
});
