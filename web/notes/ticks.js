// Remembers in the browser which self-checks are solved, and shows that on them and in the contents.
import {all, make, say} from './dom.js';

const PREFIX = 'lectern-tick ';

/** @param {string} name */
function isTicked(name) {
  try {
    return localStorage.getItem(PREFIX + name) !== null;
  } catch {
    return false; // a browser may keep no storage for a file
  }
}

export function showTicks() {
  for (const check of all('[data-tick]')) {
    const isSolved = isTicked(check.dataset.tick ?? '');
    check.classList.toggle('solved', isSolved);
    check.querySelector('.tick')?.replaceChildren(isSolved ? '✓ ' + say('Solved') : say('Self-check, no points'));
  }
  for (const link of all('[data-ticks]')) {
    const names = link.dataset.ticks?.split(' ') ?? [], solved = names.filter(isTicked).length;
    const ariaLabel = say('Self-checks solved: %s of %s', solved, names.length);
    link.querySelector('.ticks')?.remove();
    if (solved) link.append(make('span', {className: 'ticks', role: 'img', ariaLabel}, `✓ ${solved}/${names.length}`));
  }
}

/**
 * Says how a self-check went. Its tick follows.
 * @param {Element} check @param {HTMLElement} verdict where to say it
 * @param {boolean} isRight @param {...(Node | string)} why
 */
export function judge(check, verdict, isRight, ...why) {
  verdict.dataset.verdict = isRight ? 'right' : 'wrong';
  verdict.replaceChildren(make('b', {}, isRight ? say('Right.') : say('Not yet.')), ' ', ...why);
  const key = PREFIX + check.getAttribute('data-tick');
  try {
    if (isRight) localStorage.setItem(key, '');
    else localStorage.removeItem(key);
  } catch {} // the verdict still stands
  showTicks();
}

/** Says something that is no verdict, or nothing. @param {HTMLElement} verdict @param {...string} words */
export function remark(verdict, ...words) {
  delete verdict.dataset.verdict;
  verdict.replaceChildren(...words);
}
