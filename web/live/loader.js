// All that a reader loads before the first Edit: the buttons.
import css from './loader.css';
import {button, HOSTS, load, make, messageOf, olderKeys, once, say, storedKeys} from './page/dom.js';

const script = /** @type {HTMLScriptElement} */ (document.currentScript), folder = new URL('.', script.src);
const {editor = '', chapter = '', book = '', scope = '', copy = ''} = script.dataset, prefix = `lectern-work ${scope} `;

/** A homework has its data in the page, and a chapter names the script that has it. @param {string} data */
const dataIn = data => copy ? JSON.parse(data) : load(new URL(data, folder));

const start = once(async () => {
  /** @type {[typeof import('./page/main.js').start, import('./types.js').Chapter, import('./types.js').Book]} */
  const [begin, ...data] = await Promise.all([load(new URL(editor, folder)), dataIn(chapter), dataIn(book)]);
  return begin(...data, {folder, prefix, copy});
});

/** @param {Element} beside @param {unknown} error */
function complain(beside, error) {
  document.querySelector('.live-trouble')?.remove();
  beside.after(make('p', {className: 'live-trouble', role: 'alert'}, messageOf(error)));
}

function addButtons() {
  document.head.append(make('style', {}, css));
  const hosts = document.querySelectorAll(HOSTS);
  for (const host of copy ? [] : hosts) {
    const code = host.matches('.code') ? host : host.querySelector('.code'), key = host.getAttribute('data-live') ?? '';
    code?.append(button('live-edit', say('Edit'), () => start().then(page => page.edit(key), error => complain(code, error))));
  }
  if (!hosts.length) return;
  const showWork = () => start().catch(error => complain(hosts[0], error));
  if (copy || storedKeys(key => key.startsWith(prefix)).length || olderKeys(folder, copy).length) showWork();
  else addEventListener('storage', ({key}) => key?.startsWith(prefix) && showWork()); // from another tab
}

// A deck is cut by the size of its cells as they were published, so that every window cuts it alike.
if (document.body.classList.contains('deck')) addEventListener('ready', addButtons, {once: true});
else addButtons();
