// Takes over the edits that earlier pages kept under their address, with no outline beside them.
import {PROSE} from './match.js';

/** @typedef {import('../types.js').Outline} Outline */

/**
 * @typedef {object} OldEdit
 * @property {string} chapter
 * @property {{kind: string, id: string, source: string, above?: string}} place above is there if the cell had a twin
 * @property {string} text
 * @property {import('./store.js').Edit['own']} [own]
 * @property {number} time
 */

/** @param {OldEdit['place']} place @param {Outline} chapter @param {boolean} isItsOwn the edit was made there */
function find({kind, id, source, above}, {cells}, isItsOwn) {
  const ofKind = cells.filter(cell => cell.kind === (kind === 'answer' ? PROSE : kind));
  const same = ofKind.filter(cell => cell.text === source);
  const labelled = ofKind.filter(cell => id && (cell.name ?? cell.id) === id && (isItsOwn || cell.text === source));
  const codeAbove = (/** @type {Outline['cells'][number]} */ cell) =>
    cells.slice(0, cells.indexOf(cell)).findLast(other => other.kind !== PROSE)?.text ?? '';
  const placed = above === undefined ? [] : same.filter(cell => codeAbove(cell) === above);
  const found = [above === undefined ? same : [], labelled, placed].find(some => some.length === 1)?.[0];
  const hasTelltaleName = /^(?!answer_*$)./.test(found?.name ?? '');
  const isSure = found?.text === source && (above === undefined && same.length === 1 || hasTelltaleName);
  return {at: found ? cells.indexOf(found) : -1, isUnsure: !isSure};
}

/** @param {import('./store.js').Store} store @param {Outline} here this page's chapter @param {string[]} keys */
export function takeOver(store, here, keys) {
  const {chapters} = store.book;
  for (const key of keys) {
    try {
      /** @type {OldEdit} */
      const {chapter: name, place, text, own, time} = JSON.parse(localStorage[key]);
      const home = chapters.find(chapter => chapter.name === name);
      const found = chapters.map(chapter => ({chapter, ...find(place, chapter, chapter === home)}))
        .filter(({at}) => at >= 0);
      const {chapter, ...where} = found.find(one => one.chapter === home) ??
        (found.length === 1 ? found[0] : {chapter: home ?? here, at: -1});
      // The key is made from the old one, so two tabs that do this at once make one edit.
      const newKey = `${store.prefix}edit ${key.replace(/.* /, '')}`;
      const edit = {version: store.versionOf(chapter), ...where, text, own, time};
      if (store.save(newKey, edit)) localStorage.removeItem(key);
    } catch {} // it is no edit, and stays as it is
  }
}
