// A test that runs to its end may still lose points in grading. The planner knows why, by the grader's rules.
import {say} from './dom.js';

/** @param {import('./cell.js').Cell} cell @returns {import('../types.js').Test | undefined} */
export function testOf({page, published: {test, points = 0}}) {
  const answers = page.cells.filter(cell => !cell.isProse && cell.isEdited).map(cell => cell.number);
  return test === 'visible' ? {points, answers, forbidden: page.chapter.forbidden ?? []} : undefined;
}

/** @param {import('../types.js').Doubt} doubt */
export const describeDoubt = ({kind, details = []}) => ({
  forbidden: say('Grading fails an answer that uses %s.', ...details),
  complaint: say('The test fails.'),
  unclear: say('The test fails, unless the complaint below is printed by your own code.'),
  points: say('Points for this test: %s of %s.', ...details),
  race: say('The checks pass, but grading also looks for data races, and the page has no detector for them.'),
})[kind];
