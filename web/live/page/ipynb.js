// Writes the page as a notebook, and reads a student's notebook back into it.
import {load, make, randomName, say} from './dom.js';
import {linesOf} from './failure.js';
import {matchCells, PROSE, REWORDED, wordsIn} from './match.js';
import {isFound} from './places.js';

/** @typedef {import('./cell.js').Cell} Cell */
/** @typedef {import('../types.js').Notebook} Notebook */
/** @typedef {import('../types.js').NotebookCell} NotebookCell */

const LARGEST_FILE = 20 << 20;

/** Returns a chapter's link to its notebook. A deck and a homework have none. */
export const downloadLink = () => document.querySelector('a[data-saver]');

/** @returns {Promise<Notebook>} */
export async function publishedNotebook() {
  await load(new URL(downloadLink()?.getAttribute('data-saver') ?? '', location.href));
  return JSON.parse(window.lecternNotebook ?? '');
}

/** @param {Cell} cell */
function outputsOf({area, failure}) {
  return [
    ...area.outputs.map(output => 'text' in output ? {output_type: 'stream', name: output.stream, text: output.text} :
      {...output.isValue ? {output_type: 'execute_result', execution_count: null} : {output_type: 'display_data'}, metadata: {}, data: output.forms}),
    ...failure ? [{output_type: 'error', ename: failure.Name, evalue: failure.Message, traceback: linesOf(failure)}] : [],
  ];
}

/** @param {Cell} cell */
const isAdded = cell => Boolean(cell.anchor) || cell.published.kind === 'snippet';

/** @param {Cell} cell */
const isDownloaded = cell => !isAdded(cell) || Boolean(cell.anchor) || cell.isTaken;

/** @param {Cell} cell @param {Cell[]} cells */
const isAboveAnchor = (cell, cells) => Boolean(cell.anchor && cells.indexOf(cell) < cells.indexOf(cell.anchor));

/** Gives each cell the number that it has in the download, by which the feedback will name it. @param {Cell[]} cells */
export function numberAsDownloaded(cells) {
  let added = 0;
  for (const cell of cells.filter(isDownloaded)) {
    const follows = isAdded(cell) && !isAboveAnchor(cell, cells);
    cell.renumber(cell.published.index + 1 + added + Number(follows));
    added += Number(isAdded(cell));
  }
  for (const cell of cells.filter(other => !isDownloaded(other))) cell.renumber(cell.published.number + added);
}

/** Returns the notebook with the reader's text and cells, and without any output that is outdated. @param {Notebook} published @param {Cell[]} cells */
export async function withEdits(published, cells) {
  const notebook = structuredClone(published), groups = notebook.cells.map(cell => [cell]);
  for (const cell of cells) {
    const group = groups[cell.published.index], isNew = isAdded(cell);
    if (!isDownloaded(cell)) continue;
    const original = notebook.cells[cell.published.index];
    let target = original;
    if (isNew) {
      const id = (notebook.nbformat_minor ?? 0) >= 5 ? 'own-' + randomName() : undefined;
      target = {cell_type: cell.isProse ? 'markdown' : 'code', id, metadata: {}, source: ''};
      group.splice(isAboveAnchor(cell, cells) ? group.indexOf(original) : group.length, 0, target);
    }
    if (isNew || cell.isEdited) target.source = (cell.text + (cell.published.checks ?? '')).split(/(?<=\n)/);
    const pictures = await cell.page.work.store.pictures(cell.pictures);
    if (pictures) target.attachments = {...target.attachments, ...pictures};
    if (!cell.isProse && (isNew || cell.hasRun || cell.isOutdated)) {
      Object.assign(target, {execution_count: null, outputs: cell.isOutdated ? [] : outputsOf(cell)});
    }
  }
  return {...notebook, cells: groups.flat()};
}

/** @param {string} name @param {Notebook} notebook */
export function download(name, notebook) {
  const href = URL.createObjectURL(new Blob([JSON.stringify(notebook, null, 1) + '\n'], {type: 'application/x-ipynb+json'}));
  make('a', {href, download: name + '.ipynb'}).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {NotebookCell} cell @returns {import('../types.js').Outlined} */
const outlineOf = ({cell_type: kind, id, metadata, source}) =>
  ({kind, id, name: metadata?.nbgrader?.grade_id, text: [source ?? ''].flat().join('').replace(/\r\n?/g, '\n')});

/** @param {string} text @param {string} original */
function addsTo(text, original) {
  const words = new Set(wordsIn(text)), given = new Set(wordsIn(original));
  return words.size > given.size && [...given].every(word => words.has(word));
}

/**
 * Says where in the page a cell goes that follows one of the notebook's. That may be prose, which has no editor.
 * @param {number} index @param {Cell[]} cells @param {import('../types.js').Outlined[]} outline
 * @returns {{neighbour: Cell, side: 'before' | 'after'}}
 */
function besideIndex(index, cells, outline) {
  const above = cells.findLast(cell => cell.published.index <= index);
  const below = cells.find(cell => cell.published.index > index);
  const passesHeading = outline.slice(index + 1, below?.published.index)
    .some(({kind, text}) => kind === PROSE && text.startsWith('#'));
  if (above && (above.published.index === index || passesHeading || !below)) return {neighbour: above, side: 'after'};
  return {neighbour: below ?? cells[0], side: 'before'};
}

/**
 * @typedef {object} Piece a cell of a student's file
 * @property {Cell} cell the one that it answers, or that it stands by
 * @property {{kind: 'code' | 'answer', side: 'before' | 'after'}} [own] if the page has no cell for it
 * @property {string} text
 * @property {import('../types.js').Attachments} [attachments] those that were not handed out
 */

/**
 * Reads a student's copy of this homework. It throws an error for the student to read.
 * @param {File} file @param {Notebook} published @param {Cell[]} cells the published ones
 * @returns {Promise<Piece[]>}
 */
export async function readWork(file, published, cells) {
  if (file.size > LARGEST_FILE) throw new Error(say('%s is larger than 20 MB.', file.name));
  /** @type {Notebook | undefined} */
  let notebook;
  try {
    notebook = JSON.parse(await file.text());
  } catch {}
  if (!Array.isArray(notebook?.cells) || !notebook.cells.every(cell => cell?.cell_type)) throw new Error(say('%s is not a notebook.', file.name));
  const ours = published.cells.map(outlineOf), theirs = notebook.cells.map(outlineOf), pairs = matchCells(ours, theirs);
  const origins = theirs.map((_, j) => pairs.findIndex(pair => pair.to === j && pair.certainty >= REWORDED));
  const known = origins.filter(i => i >= 0 && (isFound(pairs[i]) || ours[i].name));
  if (3 * known.length <= Math.min(ours.length, theirs.length)) {
    throw new Error(say('%s is not a copy of this homework.', file.name));
  }
  const [seed, ourSeed] = [notebook, published].map(({metadata}) => metadata?.lectern_homework?.seed);
  if (seed && seed !== ourSeed) {
    throw new Error(
      say('%s was handed out with other numbers than this page. Open the page that came with it.', file.name));
  }

  /** @type {Piece[]} */
  const pieces = [];
  let reached = -1; // the last of our cells that the file has had
  for (const [j, {kind, text}] of theirs.entries()) {
    const index = origins[j];
    const isOldTitle = j === 0 && pairs[0].to === 0 && /^# .*$/.test(text);
    if (index < 0 && (isOldTitle || ours.some(given => given.text === text))) continue;
    const cell = cells.find(other => other.published.index === index && other.published.kind !== 'snippet');
    const added = Object.entries(notebook.cells[j].attachments ?? {})
      .filter(([name, forms]) => JSON.stringify(forms) !== JSON.stringify(published.cells[index]?.attachments?.[name]));
    const attachments = added.length ? Object.fromEntries(added) : undefined;
    if (index >= 0) reached = index;
    if (cell && !cell.published.locked) {
      pieces.push({cell, text, attachments});
    } else if (index < 0 ? text.trim() : kind === PROSE && (attachments || addsTo(text, ours[index].text))) {
      const {neighbour, side} = besideIndex(reached, cells, ours);
      pieces.push({cell: neighbour, own: {kind: kind === 'code' ? 'code' : 'answer', side}, text, attachments});
    }
  }
  return pieces;
}
