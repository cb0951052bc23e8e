// Answers, with the page's own code, the questions that update_page_test.go puts on standard input.
import {readFileSync} from 'node:fs';
import {matchCells} from '../../../../web/live/page/match.js';
import {Version} from '../../../../web/live/page/places.js';

console.log(JSON.stringify(JSON.parse(readFileSync(0, 'utf8')).map(({was, book}) => {
  const version = new Version({...was, digest: 'an earlier one'}, book);
  const places = was.cells.map((_, at) => version.placeOf(at));
  return {places, pairs: book.map(({cells}) => matchCells(was.cells, cells))};
})));
