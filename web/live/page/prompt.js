// The line in which a reader answers a program that reads its input.
import {button, make, say} from './dom.js';

/**
 * @param {HTMLElement} place @param {HTMLElement} next has the focus afterwards
 * @returns {Promise<string | null>} a line, or null for the end of the input
 */
export function askForLine(place, next) {
  return new Promise(resolve => {
    const input = make('input',
      {ariaLabel: say('The program waits for a line of input'), autocapitalize: 'off', autocomplete: 'off'});
    const answer = (/** @type {string | null} */ line) => {
      next.focus({preventScroll: true});
      place.replaceChildren();
      resolve(line);
    };
    input.onkeydown = event => { if (event.key === 'Enter') { event.preventDefault(); answer(input.value); } };
    place.replaceChildren(make('p', {className: 'live-input'}, input,
      button('', say('Send'), () => answer(input.value)), button('', say('End the input'), () => answer(null))));
    input.focus();
  });
}
