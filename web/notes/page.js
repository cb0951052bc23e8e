// The comforts of a page: theme, drawer, copy buttons, the place in the sidebar. Reading needs none.
import {all, around, barButton, elementAt, make, say} from './dom.js';
import {startQuestions} from './questions.js';
import {reachScrollers} from './scrollers.js';
import {startSearch} from './search.js';
import {showTicks} from './ticks.js';

const root = document.documentElement;
root.classList.add('js');
try { // before the first paint; a browser may keep no storage for a file
  root.dataset.theme = localStorage.getItem('lectern-theme') || '';
} catch {}

function switchTheme() {
  const system = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
  const next = (root.dataset.theme || system) === 'dark' ? 'light' : 'dark';
  root.dataset.theme = next === system ? '' : next;
  try { localStorage.setItem('lectern-theme', root.dataset.theme); } catch {}
}

function drawer() {
  const [menu] = all('.menu'), [side] = all('.side');
  const show = (/** @type {boolean} */ open) => { menu.ariaExpanded = String(side.classList.toggle('open', open)); };
  show(false);
  menu.role = 'button';
  menu.onclick = event => {
    event.preventDefault();
    show(!side.classList.contains('open'));
    (all('[aria-current]', side)[0] ?? all('a', side)[0])?.focus();
  };
  side.onclick = event => { if (around(event, 'a')) show(false); };
  side.onkeydown = event => { if (event.key === 'Escape') { show(false); menu.focus(); } };
  side.scrollTop = (all('[aria-current]', side)[0]?.offsetTop || 0) - side.clientHeight / 2;
}

/** @param {HTMLElement} code */
function copyButton(code) {
  const button = make('button', {className: 'copy', type: 'button', ariaLive: 'polite'}, say('Copy'));
  button.onclick = async () => {
    let copied = true;
    try {
      await navigator.clipboard.writeText(code.textContent ?? '');
    } catch { // plain http has no clipboard
      getSelection()?.selectAllChildren(code);
      copied = document.execCommand('copy');
    }
    button.textContent = say(copied ? 'Copied' : 'Selected');
    setTimeout(() => { button.textContent = say('Copy'); }, 1500);
  };
  code.after(button);
}

/**
 * Marks the link of the sidebar to the last place that the reader has reached.
 * @param {string} selector of links within the page
 * @param {string} current the mark
 * @param {boolean} orFirst
 */
function followReader(selector, current, orFirst) {
  const places = all(selector).map(link => ({link, place: elementAt(link.getAttribute('href') ?? '')})).filter(({place}) => place);
  const mark = () => {
    const reached = places.findLast(({place}) => Number(place?.getBoundingClientRect().top) < innerHeight / 3) ?? (orFirst && places[0]);
    for (const p of places) p.link.ariaCurrent = p === reached ? current : null;
  };
  addEventListener('scroll', mark, {passive: true});
  mark();
}

/**
 * A picture in the column may be too small to read on a phone: a tap shows it at its own size.
 * @param {Event} event
 */
function zoom(event) {
  const picture = around(event, '.figure > img');
  if (!(picture instanceof HTMLElement && picture.parentElement)) return;
  const zoomed = picture.style.maxWidth !== 'none';
  picture.style.maxWidth = zoomed ? 'none' : '';
  picture.parentElement.style.overflowX = zoomed ? 'auto' : '';
}

/**
 * From a disk a browser ignores a link's wish to be saved, unless it leads to data that the page made.
 * @param {HTMLElement} link
 */
function saveFromDisk(link) {
  link.addEventListener('click', event => {
    if (event.defaultPrevented) return;
    event.preventDefault();
    const onload = () => make('a', {
      href: URL.createObjectURL(new Blob([window.lecternNotebook ?? ''], {type: 'application/x-ipynb+json'})),
      download: decodeURIComponent(link.getAttribute('href') ?? '').replace(/^\.\//, ''),
    }).click();
    document.head.append(make('script', {src: link.dataset.saver, onload}));
  });
}

/**
 * Paper cannot scroll, so a table or formula that is too wide for it shrinks.
 * @param {MediaQueryListEvent} printing
 */
function fitToPaper(printing) {
  for (const content of all('.wide > *, .katex-display > *')) {
    const box = /** @type {HTMLElement} */ (content.parentElement);
    content.style.zoom = '';
    // Borders and spaces do not shrink evenly, so it may take a few steps.
    for (let scale = 1; printing.matches && box.scrollWidth > box.clientWidth + 1 && scale > 0.05;) {
      scale *= Math.min(0.98, box.clientWidth / box.scrollWidth);
      content.style.zoom = String(scale);
    }
  }
}

addEventListener('DOMContentLoaded', () => {
  startQuestions();
  showTicks();
  reachScrollers();
  for (const event of ['storage', 'pageshow']) addEventListener(event, showTicks); // solved in another tab or page
  if (document.body.classList.contains('deck')) return;
  startSearch();
  matchMedia('print').addEventListener('change', fitToPaper);
  barButton('theme', say('Switch between light and dark'),
    '<circle cx="10" cy="10" r="7.5"/><path d="M10 2.5a7.5 7.5 0 0 1 0 15z" fill="currentColor"/>', switchTheme);
  all('.code > pre').forEach(copyButton);
  addEventListener('click', zoom);
  followReader('.side > ol > li > a[href^="#"]', 'page', true); // where the book is one page
  followReader('.side ul a', 'location', false);
  drawer();
  if (location.protocol === 'file:') all('a[data-saver]').forEach(saveFromDisk);
});
