// What went wrong in a cell: as lines of text, as marks in its editor, and under it.
import {button, say} from './dom.js';
import {printed} from './outputs.js';

/** @typedef {import('../types.js').Failure} Failure */

const POSITION = /^cell (\d+), line (\d+): (.*)/s;

/** @param {Failure} failure */
export const linesOf = ({Message, Cell: cell, Line, Detail}) =>
  [Line ? `cell ${cell}, line ${Line}: ${Message}` : Message, ...Detail ?? []];

/** Returns the first error, for the bar of a cell. @param {Failure} failure @param {number} number */
export function summaryOf({Message, Cell: cell = 0, Line}, number) {
  if (!Line) return Message;
  return `${cell === number ? say('line %s', Line) : say('cell %s, line %s', cell, Line)}: ${Message}`;
}

/** Returns the errors in one cell. @param {Failure} failure @param {number} number */
export const marksOf = (failure, number) => linesOf(failure).flatMap(text => {
  const [, cell, line, message] = text.match(POSITION) ?? [];
  return Number(cell) === number ? [{line: Number(line), message}] : [];
});

/** Each position in it is a button that goes there. @param {Failure} failure @param {import('./main.js').Page} page */
export function drawFailure(failure, page) {
  const lines = linesOf(failure);
  const content = lines.flatMap(text => {
    const [, number, line, message] = text.match(POSITION) ?? [];
    const cell = page.cells.find(other => other.number === Number(number));
    if (!cell) return [text + '\n'];
    const position = button('live-position', say('cell %s, line %s', number, line), () => cell.reveal(Number(line)));
    return [position, `: ${message}\n`];
  });
  if (page.chapter.hasRemovedCode && lines.some(line => line.includes('undefined: '))) {
    content.push(say('The name may come from a cell that the lecturer left out of these notes.'));
  }
  return printed('out error', ...content);
}
