// Turns outputs into players. They know no rules: they follow tables that Go computed, set all text as text, and
// show Go's SVG only as images.
import {make} from './dom.js';

/** @param {KeyboardEvent} event */
function keepFromPage(event) {
  if (['ArrowLeft', 'ArrowRight', 'ArrowUp', 'ArrowDown', 'Home', 'End', ' ', 'Enter'].includes(event.key))
    event.stopPropagation();
}

/**
 * Starts the page's players, and offers to start later ones.
 * @param {string} id of the style sheet
 * @param {string} css
 * @param {Record<string, (host: Element, data: any) => HTMLElement>} players by kind
 * @param {number} version the latest that they can read
 */
export function install(id, css, players, version) {
  /** @param {ParentNode} root */
  const start = (root = document) => {
    if (!document.getElementById(id)) document.head.append(Object.assign(make('style', '', css), {id}));
    for (const [kind, player] of Object.entries(players)) {
      for (const host of root.querySelectorAll(`.lectern-${kind}[data-${kind}]:not(.lg-on)`)) {
        try {
          const data = JSON.parse(host.getAttribute('data-' + kind) ?? '');
          if (data.version <= version) mount(host, player(host, data));
        } catch (error) {
          console.error('This output is damaged, and stays a picture:', error);
        }
      }
    }
  };
  Object.assign(window, {lecternStartPlayers: start});
  start();
}

/** @param {Element} host @param {HTMLElement} panel */
function mount(host, panel) {
  const caption = host.getAttribute('data-caption') ?? '';
  panel.prepend(make('p', 'lg-title', caption));
  panel.setAttribute('role', 'group');
  panel.setAttribute('aria-label', caption);
  // A player's keys and swipes must not move JupyterLab to another cell, or a deck to another slide.
  panel.addEventListener('keydown', keepFromPage);
  panel.setAttribute('data-lm-suppress-shortcuts', '');
  panel.setAttribute('data-prevent-swipe', '');
  host.append(panel);
  host.classList.add('lg-on');
}
