/** @import {Mark} from './types.js' */
/** @import {Draft} from './store.js' */
import {button, make} from './dom.js';
import {draftOf, keyOf, propose, set, store, sync, valueOf} from './store.js';

/** A box that shows a mark, and saves what is typed into it. */
export class Field {
  /** @param {HTMLInputElement | HTMLTextAreaElement} box */
  constructor(box) {
    this.box = box;
    /** @type {Mark} */
    this.mark = {owner: '', column: '', value: ''};
    this.seen = '';
    /**
     * The edit that is being typed. It outlives its saving: the server's "1" must not replace a "1." that goes on.
     * @type {Draft | undefined}
     */
    this.typing = undefined;
    box.addEventListener('input', () => this.type(box.value));
    box.addEventListener('blur', () => this.finish());
  }

  /** @param {string} value */
  type(value) {
    const {owner, column} = this.mark;
    this.typing = draftOf(this.mark) ?? this.typing ?? {owner, column, was: this.mark.value, value, seen: ''};
    if (this.box.value !== value) this.box.value = value;
    propose(Object.assign(this.typing, {value, seen: this.seen, sure: false, refusal: undefined}));
  }

  finish() {
    if (this.typing) sync();
    this.typing = undefined;
  }

  /** @param {Mark} mark */
  show(mark, seen = mark.digest ?? '') {
    const {box} = this, isTheSame = keyOf(mark) === keyOf(this.mark);
    if (!isTheSame) this.typing = undefined;
    this.mark = mark;
    this.seen = seen;
    box.ariaInvalid = String(Boolean(draftOf(mark)?.refusal));
    if (this.typing || isTheSame && box.value === valueOf(mark)) return;
    box.value = valueOf(mark);
    if (box === document.activeElement && box instanceof HTMLInputElement) box.select();
  }
}

/**
 * Says what a mark needs from the marker, with the buttons that settle it.
 * @param {Mark} mark
 * @param {string} changed what to say if the work has changed since the mark was given
 * @param {() => void} onSettled
 */
export function noticesOf(mark, changed, onSettled, seen = mark.digest) {
  const draft = draftOf(mark);
  /** @type {(label: string, value: string) => HTMLElement} */
  const choice = (label, value) => button(label, () => {
    onSettled();
    set(mark, value, seen);
  });
  if (draft?.refusal && mark.column === 'total' && Number(draft.value.replace(',', '.')) > store.class.max) {
    const confirm = button('Yes', () => {
      onSettled();
      propose({...draft, sure: true, refusal: undefined});
    });
    return [make('div', {className: 'bad'}, `Not saved: ${draft.refusal}. Do you mean it?`, confirm)];
  }
  if (draft?.refusal) return [make('div', {className: 'bad'}, `Not saved: ${draft.refusal}.`)];
  if (draft) return [];
  if (mark.conflict) {
    const choices = mark.value.split(' or ').map(value => choice(value, value === 'none' ? '' : value));
    return [make('div', {}, `The ${mark.column} mark was changed in two places. Keep`, ...choices)];
  }
  return mark.changed ? [make('div', {}, changed, choice('Confirm', mark.value))] : [];
}
