// Shows what a cell printed and drew, in the elements that the stored page uses.
import Anser from 'anser';
import {make, say} from './dom.js';
import {svgImage} from './markup.js';

/** @typedef {import('../types.js').Output} Output */

/** The form of a student's written answer, which is to look as the marker will see it. */
export const ANSWER = 'text/x-answer';

/** The page's own colours, which suit both themes, by what Anser calls the terminal's sixteen. */
const themeColours = new Map([30, 90].flatMap(first => [0, 1, 2, 3, 4, 5, 6, 7].map(i =>
  [Anser.ansiToJson(`\x1b[${first + i}mx`).at(-1)?.fg, `var(--ansi${i})`])));

/** Returns what a terminal would be left showing. @param {string} text */
function terminal(text) {
  if (text.includes('\r')) text = text.replace(/.*\r[^\n]*/g, line => line.split('\r').reduce((shown, next) => next + shown.slice(next.length)));
  text = text.replace(/\n+$/, '');
  if (!text.includes('\x1b')) return [text];
  const colour = (/** @type {string} */ rgb) => rgb ? themeColours.get(rgb) ?? `rgb(${rgb})` : '';
  const spans = new DocumentFragment();
  for (const {content, fg, bg, decorations} of Anser.ansiToJson(text, {remove_empty: true})) {
    const span = spans.appendChild(make('span', {}, content));
    Object.assign(span.style, {
      color: themeColours.has(bg) ? 'var(--paper)' : colour(fg), background: colour(bg),
      fontWeight: decorations.includes('bold') ? 'bold' : '', fontStyle: decorations.includes('italic') ? 'italic' : '',
      textDecoration: decorations.includes('underline') ? 'underline' : '',
    });
  }
  return [spans];
}

/** @param {string} className @param {(Node | string)[]} content */
export const printed = (className, ...content) => make('pre', {className}, make('samp', {}, ...content));

/** @typedef {{markup: import('./markup.js').Markup, startPlayers: (root: Element) => Promise<void>}} Renderers */

/** Renders the form that JupyterLab would choose. @param {Record<string, string>} forms @param {Renderers} renderers */
async function render(forms, {markup}) {
  const rich = (/** @type {string} */ kind, /** @type {Node} */ content) => make('div', {className: 'rich ' + kind}, content);
  const alt = forms['text/plain'] || say('A picture made by the code above.');
  if (forms['text/html']) {
    const html = await markup.html(forms['text/html']);
    if (html.textContent?.trim() || html.querySelector('img, [style], [class]')) return rich('prose', html);
  }
  if (forms[ANSWER]) return rich('prose', await markup.markdown(forms[ANSWER], true));
  if (forms['text/markdown']) return rich('prose', await markup.markdown(forms['text/markdown']));
  if (forms['text/latex']) return rich('prose', await markup.latex(forms['text/latex']));
  if (forms['image/svg+xml']) return rich('figure', svgImage(forms['image/svg+xml'], alt));
  const image = ['image/png', 'image/jpeg', 'image/gif', 'image/webp'].find(mime => forms[mime]);
  if (image) return rich('figure', make('img', {src: `data:${image};base64,${forms[image]}`, alt}));
  return forms['text/plain']?.trim() ? printed('out', ...terminal(forms['text/plain'])) : make('div', {});
}

export class OutputArea {
  element = make('div', {className: 'live-outputs'});
  /** @type {{output: Output, node?: Element, isDrawn?: boolean}[]} */
  #items = [];
  #drawing = Promise.resolve();
  #isDue = false;

  /** @param {Renderers} renderers */
  constructor(renderers) { this.renderers = renderers; }

  get outputs() { return this.#items.map(item => item.output); }

  clear() {
    this.#items = [];
    this.element.replaceChildren();
  }

  /** @param {Output[]} outputs */
  add(outputs) {
    for (const output of outputs) {
      const last = this.#items.at(-1);
      if ('text' in output && last && 'text' in last.output && last.output.stream === output.stream) {
        last.output.text += output.text;
        last.isDrawn = false;
      } else if ('forms' in output && output.replaces) {
        const item = this.#items.findLast(({output: old}) => 'forms' in old && old.id === output.id);
        if (item) Object.assign(item, {output, isDrawn: false});
      } else {
        this.#items.push({output});
      }
    }
    if (!this.#isDue) setTimeout(() => this.draw(), 40);
    this.#isDue = true;
  }

  /** Brings the page up to date. */
  draw() {
    return this.#drawing = this.#drawing.then(async () => {
      this.#isDue = false;
      const items = this.#items;
      for (const item of items) {
        if (item.isDrawn) continue;
        item.isDrawn = true;
        const node = await this.#node(item.output);
        if (items !== this.#items) return; // cleared meanwhile
        if (item.node) item.node.replaceWith(node);
        else this.element.append(node);
        item.node = node;
        if (node.querySelector('[class^="lectern-"]')) await this.renderers.startPlayers(node).catch(console.error); // the pictures remain
      }
    });
  }

  /** @param {Output} output */
  async #node(output) {
    if ('text' in output) return output.text.trim() ? printed(output.stream === 'stderr' ? 'out stderr' : 'out', ...terminal(output.text)) : make('div', {});
    return render(output.forms, this.renderers).catch(error => printed('out stderr', `${output.forms['text/plain'] ?? ''}\n${error.message}`));
  }
}

/**
 * Puts each attached picture into the Markdown that names it.
 * @param {string} text @param {import('../types.js').Attachments} pictures
 */
export function withPictures(text, pictures) {
  for (const [name, forms] of Object.entries(pictures)) {
    const [mime, data] = Object.entries(forms)[0] ?? [];
    const address = `data:${mime};base64,${[data].flat().join('').replace(/\s/g, '')}`;
    for (const spelling of [name, encodeURI(name)]) text = text.replaceAll(`attachment:${spelling}`, () => address);
  }
  return text;
}
