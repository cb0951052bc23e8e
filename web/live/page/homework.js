// The buttons of a homework: test, download and load.
import {button, make, messageOf, say} from './dom.js';
import {readWork} from './ipynb.js';

/** @typedef {import('./main.js').Page} Page */

/** @param {Page} page @param {(text: string) => void} tell */
async function runTests(page, tell) {
  const tests = page.cells.filter(cell => cell.published.test === 'visible');
  let passed = 0;
  for (const [i, test] of tests.entries()) {
    tell(say('Running test %s of %s…', i + 1, tests.length));
    page.testing = test;
    const verdict = await test.run();
    if (verdict === 'stopped') return tell(say('Stopped.'));
    if (verdict === 'passed') passed++;
  }
  tell(say('%s of %s visible tests pass. Grading may run hidden ones too.', passed, tests.length));
}

/** @param {Page} page @param {File} file @param {import('../types.js').Notebook} notebook */
async function loadWork(page, file, notebook) {
  const {work} = page, pieces = await readWork(file, notebook, page.cells.filter(cell => !cell.anchor));
  const isReplaced = (/** @type {import('./cell.js').Cell} */ cell) =>
    cell.anchor || pieces.some(piece => piece.cell === cell && !piece.own);
  const atStake = page.cells.filter(cell =>
    cell.isEdited && isReplaced(cell) && !pieces.some(({text}) => text === cell.text));
  if (atStake.length && !confirm(say('Replace the answers on this page with those in %s?', file.name))) return '';
  const pictures = await Promise.all(pieces.map(({attachments}) =>
    attachments && work.store.savePictures(attachments)));
  for (const cell of page.cells.filter(other => other.anchor)) page.remove(cell);
  for (const [i, {cell: place, own, text}] of pieces.entries()) {
    const last = page.cells.findLast(other => other === place || other.anchor === place) ?? place;
    const cell = own ? page.add(own.side === 'after' ? last : place, own.kind, own.side) : place;
    if (atStake.includes(cell) || cell.pictures) work.setAside(cell);
    cell.clearNotes();
    Object.assign(cell, {pictures: pictures[i], text});
  }
  work.markDownloaded(); // the file has it all
  return say('Loaded %s.', file.name);
}

/** @param {Page} page @param {import('../types.js').Notebook} notebook */
export function homeworkBar(page, notebook) {
  const status = make('span', {className: 'live-status', role: 'status'}), tell = (/** @type {string} */ text) => status.replaceChildren(text);
  const chooser = make('input', {type: 'file', hidden: true}); // given a type to accept, iOS greys out every file
  chooser.onchange = async () => {
    const file = chooser.files?.[0];
    if (file) tell(await loadWork(page, file, notebook).catch(messageOf));
    chooser.value = '';
  };
  const test = button('live-test', say('Run the tests'), async () => {
    if (page.testing) return page.testing.stop();
    test.textContent = say('Stop');
    await runTests(page, tell);
    page.testing = undefined;
    test.textContent = say('Run the tests');
  });
  const reminder = make('span', {className: 'live-unsent', hidden: true},
    say('You have work that is not downloaded yet.'));
  page.onDownload = () => { reminder.hidden = page.work.isDownloaded; };
  page.onEdit = () => {
    if (!page.testing) tell(''); // the count no longer holds
    page.onDownload();
  };
  const download = button('live-download', say('Download'),
    () => page.download().catch(error => tell(messageOf(error))));
  return make('div', {className: 'live-bar live-homework'}, test, download,
    button('live-load', say('Load a file'), () => chooser.click()), chooser, reminder, status);
}
