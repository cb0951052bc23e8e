// The class as the server last told it, and the edits that the server does not have yet.
/** @import {Class, Mark, Student} from './types.js' */

/**
 * @typedef {object} Draft
 * @property {string} owner
 * @property {string} column
 * @property {string} was the value that the marker saw, by which the server tells a conflict
 * @property {string} value
 * @property {string} seen the digest of the work that the marker saw
 * @property {number} [renamings] tells the server which problem the column meant, should it be renamed meanwhile
 * @property {boolean} [sure] that a total above the maximum is meant
 * @property {string} [refusal] why the server will not take it
 */

export const store = {
  class: /** @type {Class} */ ({revision: 0}),
  students: /** @type {Map<string, Student>} */ (new Map()),
  drafts: /** @type {Map<string, Draft>} */ (new Map()),
  /** Why nothing can be saved just now. */
  trouble: '',
  /** Comments that were written in two places at once. */
  doubled: /** @type {Set<string>} */ (new Set()),
  onChange() {},
};

/** @param {{owner: string, column: string}} mark */
export const keyOf = mark => JSON.stringify([mark.owner, mark.column]);

/** @param {Mark} mark */
export const draftOf = mark => store.drafts.get(keyOf(mark));

/** @param {Mark} mark */
export const valueOf = mark => draftOf(mark)?.value ?? mark.value;

/** @param {Student} s */
export const marksOf = s => [...s.items.flatMap(item => [item.mark, item.comment]), s.choice, s.penalty, s.adjustment, s.override, s.comment];

class Refusal extends Error {}

/**
 * @param {string} route
 * @param {Record<string, string | number>} query
 * @param {Draft} [edit]
 */
export async function ask(route, query, edit) {
  const address = `${route}?${new URLSearchParams(Object.entries(query).map(([name, value]) => [name, String(value)]))}`;
  const reply = await fetch(address, edit && {method: 'POST', body: JSON.stringify(edit)}).catch(() => {
    throw new Error('"lectern mark" has stopped. Run it again and keep this tab open: it will then save what is left.');
  });
  if (reply.ok) return reply.json();
  throw new (reply.status === 422 ? Refusal : Error)((await reply.text()).trim());
}

/** @param {Class} next */
function take(next) {
  const changed = new Map(next.changed?.map(s => [s.id, s]));
  store.students = new Map(next.ids.map(id => [id, /** @type {Student} */ (changed.get(id) ?? store.students.get(id))]));
  store.class = next;
}

/** @param {Draft} draft */
async function send(draft) {
  const key = keyOf(draft), sent = {...draft};
  try {
    const reply = await ask('edit', {since: store.class.revision}, sent);
    take(reply.class);
    draft.was = reply.value;
    if (reply.conflict && draft.column.endsWith('comment')) store.doubled.add(key);
    if (draft.value === sent.value) store.drafts.delete(key);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (draft.value === sent.value) draft.refusal = error.message;
  }
}

let busy = false, timer = 0;
const nextDraft = () => [...store.drafts.values()].find(draft => !draft.refusal);

/** Sends the drafts one by one, or if there are none asks what others have changed. */
export async function sync() {
  if (busy) return;
  busy = true;
  clearTimeout(timer);
  const before = store.class, trouble = store.trouble;
  let sentAny = false;
  try {
    if (!nextDraft()) take(await ask('class', {since: store.class.revision}));
    for (let draft; (draft = nextDraft()); sentAny = true) await send(draft);
    store.trouble = '';
  } catch (error) {
    store.trouble = /** @type {Error} */ (error).message;
  }
  busy = false;
  timer = window.setTimeout(sync, 2000);
  const now = store.class;
  if (sentAny || store.trouble !== trouble || now.revision !== before.revision ||
    `${now.notes}${now.uploads}` !== `${before.notes}${before.uploads}`) store.onChange();
}

/**
 * Notes an edit, which is sent as soon as the typing pauses.
 * @param {Draft} draft
 */
export function propose(draft) {
  draft.renamings ??= store.class.renamings;
  store.drafts.set(keyOf(draft), draft);
  clearTimeout(timer);
  timer = window.setTimeout(sync, 400);
  store.onChange();
}

/**
 * Gives a mark a value, or with the value that it has, confirms it.
 * @param {Mark} mark
 * @param {string} value
 */
export function set(mark, value, seen = mark.digest ?? '') {
  propose({owner: mark.owner, column: mark.column, was: mark.value, value, seen});
  sync();
}
