// Outside the comment's box a letter adds an earlier comment. A marker who forgets Tab and types a
// sentence must be asked, and not have a comment added for each letter.
/** @import {EarlierComments} from './comments.js' */
import {button, make} from './dom.js';
import {store} from './store.js';

export class StrayTyping {
  /** @param {EarlierComments} earlier */
  constructor(earlier) {
    this.earlier = earlier;
    /** What has been typed in a row, and the letters that it stands for. */
    this.text = this.letters = '';
    /** What the two boxes held before that. */
    this.before = ['', ''];
    this.isAsking = false;
  }

  forget() {
    this.text = this.letters = '';
    this.isAsking = false;
  }

  /**
   * Takes a key that was pressed outside the comment's box, and says whether that is all that it does.
   * @param {string} key
   * @param {string} letter the earlier comment's that it stands for, if any
   */
  take(key, letter) {
    if (key === 'Shift') return false;
    if (this.isAsking) {
      this.goOn(key);
    } else if (letter || key === ' ' && this.text) {
      this.addComment(key, letter);
    } else {
      this.forget();
      return false;
    }
    store.onChange();
    return true;
  }

  /** @type {(key: string, letter: string) => void} */
  addComment(key, letter) {
    const fields = [this.earlier.points, this.earlier.comment];
    if (!this.text) this.before = fields.map(field => field.box.value);
    this.text += key;
    this.letters += letter;
    const isWord = this.letters.length > 2 && this.letters !== [...new Set(this.letters)].sort().join('');
    const comment = this.earlier.withLetter(letter);
    if (comment && !isWord) return this.earlier.toggle(comment);
    this.isAsking = true;
    fields.forEach((field, i) => field.box.value === this.before[i] || field.type(this.before[i]));
  }

  /** @param {string} key */
  goOn(key) {
    if (key === 'Tab') this.answer(true);
    else if (key === 'Escape') this.answer(false);
    else if (key === 'Backspace') this.text = this.text.slice(0, -1);
    else if ([...key].length === 1) this.text += key;
    if (!this.text) this.forget();
  }

  /** @param {boolean} isComment */
  answer(isComment) {
    const {comment, points} = this.earlier;
    (isComment ? comment : points).box.focus();
    if (isComment) comment.type(`${comment.box.value}\n${this.text}`.trimStart());
    this.forget();
    store.onChange();
  }

  notices() {
    if (!this.isAsking) return [];
    const choices = [button('Yes (Tab)', () => this.answer(true)), button('No (Esc)', () => this.answer(false))];
    return [make('div', {}, `Is “${this.text}” a comment?`, ...choices)];
  }
}
