// Turns HTML, Markdown and TeX that a program or a student wrote into nodes that cannot run script,
// load anything or leave their place. It admits what kernel/internal/markdown admits in the stored page.
import DOMPurify from 'dompurify';
import {Marked} from 'marked';
import {make} from './dom.js';

const ALLOWED_TAGS = `a abbr b bdi big blockquote br caption center cite code col colgroup dd del details dfn div dl dt em figcaption
  figure font h1 h2 h3 h4 h5 h6 hr i img ins kbd li mark ol p pre q rp rt ruby s samp section small span strike strong sub summary sup
  table tbody td tfoot th thead time tr tt u ul var wbr`.split(/\s+/);
const ALLOWED_ATTR = `title lang dir align aria-label href colspan rowspan span scope valign width height start reversed value open
  color size src alt style class data-game data-frames data-values data-trace data-caption`.split(/\s+/);
const STYLE = /^(color|background|font|line-height|text-(align|decoration|wrap)|vertical-align|white-space|(min-|max-)?width|height|float|clear|display|(row-|column-)?gap|flex-wrap|justify-content|align-items|border|padding|margin)/;
const STYLE_VALUE = /^(?:[\w\s#%.,'"]|(?<=[a-z])-|(?:rgb|hsl)a?\([\d\s%.,/]*\))*$/i;

/** Inside an <img>, SVG runs no script. @param {string} svg */
export function svgImage(svg, alt = '') {
  const root = new DOMParser().parseFromString(svg, 'text/html').querySelector('svg');
  const words = [...root?.querySelectorAll(':scope > :is(title, desc)') ?? []].map(part => part.textContent).join(' ').replace(/\s+/g, ' ').trim();
  const whole = root && !svg.includes('xmlns=') ? new XMLSerializer().serializeToString(root) : svg;
  return make('img', {src: 'data:image/svg+xml,' + encodeURIComponent(whole.trim()), alt: words || alt});
}

/** @param {string} html */
export function sanitise(html) {
  const {body} = new DOMParser().parseFromString('<body>' + html, 'text/html');
  for (const svg of body.querySelectorAll('svg:not(svg svg)')) svg.replaceWith(svgImage(new XMLSerializer().serializeToString(svg)));
  for (const image of body.querySelectorAll('img:not([src^="data:image/"])')) image.replaceWith(image.getAttribute('alt') ?? '');
  const fragment = DOMPurify.sanitize(body.innerHTML, {
    ALLOWED_TAGS, ALLOWED_ATTR, ALLOW_DATA_ATTR: false, RETURN_DOM_FRAGMENT: true,
    ADD_URI_SAFE_ATTR: ['data-caption', 'aria-label'], // "Step one: …" is no address
    SAFE_FOR_XML: false, // it would drop a caption with "a[i]>0", for the sake of markup that is parsed again, as this never is
  }) ?? new DocumentFragment();
  for (const element of /** @type {NodeListOf<HTMLElement>} */ (fragment.querySelectorAll('[class], [style]'))) {
    if (!/^(lectern-(game|frames|values|trace)|alert( alert-\w+)*)$/.test(element.className)) element.removeAttribute('class');
    const {style} = element;
    for (const name of [...style]) {
      if (!STYLE.test(name) || !STYLE_VALUE.test(style.getPropertyValue(name))) style.removeProperty(name);
    }
    // Whoever sets a background alone counts on the dark text of a light theme.
    if (style.backgroundColor && style.backgroundColor !== 'transparent') style.color ||= '#1f2933';
  }
  for (const table of fragment.querySelectorAll('table')) {
    const wide = make('div', {className: 'wide'});
    table.replaceWith(wide);
    wide.append(table);
  }
  return fragment;
}

const FORMULA = /\$\$([^]+?)\$\$|\\{1,2}\[([^]+?)\\{1,2}\]|(\\begin\{(\w+\*?)\}[^]+?\\end\{\4\})|(?<!\\)\$((?:\\[^]|[^$\\\n]|\n(?!\n))+)\$|\\{1,2}\(([^]+?)\\{1,2}\)/g;

// In Markdown one backslash only escapes the bracket.
const FORMULA_IN_MARKDOWN = new RegExp(FORMULA.source.replaceAll('{1,2}', '{2}'), 'g');
const PLAIN_TAG = /&lt;\/?(b|i|u|s|em|strong|su[bp]|code|br|hr|p|center|[ou]l|li|table|thead|tbody|t[rdh]) ?\/?&gt;/g;
const ATTACHED_IMAGE = /&lt;img [^\n]*?src=["'](data:image\/[\w+;,/=]+)["'].*?&gt;/g;

/** Keeps an answer's HTML as text, but for what markdown.Untrusted lets through. @param {string} html @param {string} whole */
const asTyped = (html, whole) => make('p', {}, html).innerHTML.replace(ATTACHED_IMAGE, '<img src="$1">').replace(PLAIN_TAG, (tag, name) =>
  name === 'br' || name === 'hr' || whole.includes(`</${name}>`) ? tag.replace('&lt;', '<').replace('&gt;', '>') : tag);

/** @typedef {{render: (tex: string, into: Element, options: object) => void}} KaTeX */

/** @param {RegExpMatchArray} match @param {KaTeX} katex */
function formula([, dollars, brackets, environment, , inline, parentheses], katex) {
  const span = make('span', {}), display = dollars ?? brackets ?? environment;
  katex.render(display ?? inline ?? parentheses, span, {displayMode: display !== undefined, throwOnError: false, strict: 'ignore', maxSize: 100});
  return span.firstChild ?? span;
}

/** @param {Node} root @param {RegExp} pattern @param {(match: RegExpMatchArray, inCode: boolean) => Promise<Node | string>} replacement */
async function replaceInText(root, pattern, replacement) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT), nodes = [];
  while (walker.nextNode()) nodes.push(/** @type {Text} */ (walker.currentNode));
  for (const node of nodes) {
    const pieces = [], inCode = Boolean(node.parentElement?.closest('code, pre'));
    let done = 0;
    for (const match of node.data.matchAll(pattern)) {
      pieces.push(node.data.slice(done, match.index), await replacement(match, inCode));
      done = match.index + match[0].length;
    }
    if (done) node.replaceWith(...pieces, node.data.slice(done));
  }
}

export class Markup {
  /** @param {() => Promise<KaTeX>} katex loads it */
  constructor(katex) { this.katex = katex; }

  /** @param {string} html */
  async html(html) {
    const fragment = sanitise(html);
    await replaceInText(fragment, FORMULA, async (match, inCode) => inCode ? match[0] : formula(match, await this.katex()));
    return fragment;
  }

  /** @param {string} text */
  async latex(text) {
    const fragment = new DocumentFragment();
    fragment.append(text.search(FORMULA) < 0 ? `$$${text}$$` : text);
    await replaceInText(fragment, FORMULA, async match => formula(match, await this.katex()));
    return fragment;
  }

  /** Formulas are taken out first, so that their stars and backslashes mean nothing to Markdown. @param {string} text */
  async markdown(text, isAnswer = false) {
    /** @type {RegExpMatchArray[]} */
    const held = [], token = 'x' + crypto.getRandomValues(new Uint32Array(2)).join('');
    const source = text.split(/(```[^]*?```|`[^`\n]*`)/).map((piece, i) =>
      i % 2 ? piece : piece.replace(FORMULA_IN_MARKDOWN, (...match) => `${token}x${held.push(/** @type {RegExpMatchArray} */ (match)) - 1}x`)).join('');
    const marked = new Marked(isAnswer ? {renderer: {html: ({text: html}) => asTyped(html, text)}} : {});
    const fragment = sanitise(await marked.parse(source));
    await replaceInText(fragment, new RegExp(`${token}x(\\d+)x`, 'g'), async ([, i], inCode) =>
      inCode ? held[Number(i)][0] : formula(held[Number(i)], await this.katex()));
    return fragment;
  }
}
