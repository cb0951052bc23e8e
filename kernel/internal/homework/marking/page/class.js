// The whole class: totals, what changes them, and the files that go back to the LMS.
/** @import {Shown, Student} from './types.js' */
import {button, fill, make, part, soft} from './dom.js';
import {Field, noticesOf} from './field.js';
import {detailsOf, inOrder, nameOf, namesAreHidden, statusOf, withoutFolder} from './names.js';
import {ask, set, store} from './store.js';

const body = part('students'), late = new Field(part('late'));
/** @type {HTMLDialogElement} */
const dialog = part('versions');

/** @type {(name: string, label: string) => HTMLElement} */
const link = (name, label) => make('a', {href: 'files/' + name}, label);

/** @param {Student} s */
async function chooseVersion(s) {
  /** @type {Shown[]} */
  const shown = await ask('versions', {student: s.id}).catch(() => []);
  const columns = shown.map(({html}, i) => {
    const {file, isLate} = s.versions?.[i] ?? {file: ''};
    const choose = button(file === s.file ? 'Keep this one' : 'Grade this one', () => {
      set(s.choice, file);
      dialog.close();
    });
    return make('div', {}, make('b', {}, namesAreHidden() ? `Version ${i + 1}` : withoutFolder(s, file)), soft(isLate ? ' late' : ''), make('p', {}, choose), make('div', {innerHTML: html}));
  });
  dialog.replaceChildren(make('p', {}, `${nameOf(s)} handed in several notebooks. Which one counts?`, button('Close', () => dialog.close())), make('div', {}, ...columns));
  dialog.showModal();
}

const editable = /** @type {const} */ (['penalty', 'adjustment', 'override', 'comment']);

class Row {
  constructor() {
    this.fields = editable.map(name => new Field(name === 'comment' ? make('textarea', {rows: 1, className: 'comment', name}) : make('input', {autocomplete: 'off', name})));
    const [penalty, adjustment, override, comment] = this.fields.map(field => field.box);
    this.element = make('tr', {}, ...['', '', penalty, adjustment, override, '', comment, ''].map(child => make('td', {}, child)));
    /** What it was last painted from. */
    this.painted = /** @type {unknown[]} */ ([]);
  }

  /** @param {Student} s */
  paint(s) {
    const drafts = JSON.stringify([...store.drafts.values()].filter(draft => draft.owner === s.id || draft.owner === s.group));
    const from = [s, nameOf(s), store.class.late.value, drafts, this.fields.some(field => field.typing)];
    if (from.every((value, i) => value === this.painted[i])) return;
    this.painted = from;
    const [who, sum, , , , total, , status] = this.element.cells;
    who.replaceChildren(namesAreHidden() ? nameOf(s) : link(s.feedback, s.name), ' ', soft(detailsOf(s)));
    sum.textContent = s.sum || '–';
    total.textContent = s.total || '–';
    this.fields.forEach((field, i) => {
      field.show(s[editable[i]]);
      field.box.ariaLabel = `${editable[i]} of ${nameOf(s)}`;
    });
    this.fields[0].box.placeholder = s.isLate ? store.class.late.value || 'late' : '';
    status.replaceChildren(s.status === 'ok' ? soft('ok') : statusOf(s),
      s.versions ? button(s.file ? 'Versions' : 'Choose', () => chooseVersion(s)) : '',
      make('div', {className: 'notice'}, ...this.fields.flatMap(field => noticesOf(field.mark, 'The points have changed since the total was set.', () => field.finish()))));
  }
}

/** @type {Map<string, Row>} */
const rows = new Map();

function paint() {
  const students = inOrder(), elements = students.map(s => {
    const row = rows.get(s.id) ?? new Row();
    rows.set(s.id, row);
    row.paint(s);
    return row.element;
  });
  if (elements.length !== body.children.length || elements.some((element, i) => element !== body.children[i])) body.replaceChildren(...elements);
  late.show(store.class.late);
  const uploads = store.class.uploads ?? [];
  fill(part('files'), `${students.filter(s => s.total).length} of ${students.length} have a total, out of ${store.class.max}. `,
    link('summary.html', 'Summary'), ' · ', link('grades.csv', 'grades.csv'),
    ...uploads.flatMap((name, i) => [i ? ' and then ' : ' · To upload: ', link(name, name)]));
}

export const classView = {
  element: part('class-view'),
  paint,
  /** @param {Student} [s] */
  open(s) {
    store.onChange();
    if (s) rows.get(s.id)?.fields[1].box.focus();
  },
};

// Enter and the arrows move within a column, as in a spreadsheet.
classView.element.addEventListener('keydown', ({key, target}) => {
  if (!(target instanceof HTMLInputElement) || !['Enter', 'ArrowDown', 'ArrowUp'].includes(key)) return;
  const row = target.closest('tr'), next = key === 'ArrowUp' ? row?.previousElementSibling : row?.nextElementSibling;
  target.blur();
  /** @type {HTMLElement} */ (next?.querySelector(`[name="${target.name}"]`) ?? target).focus();
});
