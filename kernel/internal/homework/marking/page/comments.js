// The comments that were given on a problem so far, each line on its own, to give again with one key.
/** @import {Student} from './types.js' */
/** @import {Field} from './field.js' */
import {fill, make, part, soft} from './dom.js';
import {valueOf} from './store.js';

const letters = 'abcdefghijklmnopqrstuvwxyz', list = part('earlier');

/** @param {string} comment */
const linesOf = comment => comment.split('\n').map(line => line.trim()).filter(Boolean);

export class EarlierComments {
  /**
   * @param {Field} points
   * @param {Field} comment
   */
  constructor(points, comment) {
    this.points = points;
    this.comment = comment;
    /**
     * Each problem's lines, in an order that is kept so that the letters can be learnt.
     * @type {Map<number, string[]>}
     */
    this.orders = new Map();
    /** @type {{text: string, points: string}[]} */
    this.all = [];
  }

  /**
   * @param {number} problem
   * @param {Student[]} students
   */
  gather(problem, students) {
    /** @type {Map<string, Set<string>>} */
    const given = new Map();
    for (const {mark, comment} of students.map(s => s.items[problem])) {
      const lines = linesOf(valueOf(comment));
      for (const line of lines) {
        given.set(line, given.get(line) ?? new Set());
        if (lines.length === 1 && valueOf(mark) && !mark.conflict) given.get(line)?.add(valueOf(mark));
      }
    }
    const order = [...new Set([...this.orders.get(problem) ?? [], ...given.keys()])].filter(line => given.has(line));
    this.orders.set(problem, order);
    // A comment brings points with it only if it has always had the same.
    this.all = order.map(text => ({text, points: given.get(text)?.size === 1 ? [...given.get(text) ?? []][0] : ''}));
  }

  /** The comments that fit the line being typed, or else all. */
  offered() {
    const {box, typing} = this.comment, line = box.value.split('\n').at(-1)?.trim().toLowerCase() ?? '';
    if (!typing || box !== document.activeElement || this.all.some(({text}) => text.toLowerCase() === line)) return this.all;
    return this.all.filter(({text}) => text.toLowerCase().includes(line));
  }

  /**
   * Adds a comment, in place of the part of it that is being typed, or takes it away if it is there.
   * @param {{text: string, points: string} | undefined} earlier
   */
  toggle(earlier) {
    if (!earlier) return;
    const lines = linesOf(this.comment.box.value), has = lines.includes(earlier.text);
    if (this.offered() !== this.all && !this.comment.box.value.endsWith('\n')) lines.pop();
    this.comment.type((has ? lines.filter(line => line !== earlier.text) : [...lines, earlier.text]).join('\n'));
    if (has || !earlier.points || this.points.box.value) return;
    this.points.type(earlier.points);
    if (this.points.box === document.activeElement) this.points.box.select();
  }

  /** @param {string} letter */
  withLetter(letter) {
    return letter ? this.all[letters.indexOf(letter)] : undefined;
  }

  paint() {
    const lines = linesOf(this.comment.box.value), offered = this.offered();
    fill(list, ...offered.map((earlier, i) => make('button', {
      tabIndex: -1, ariaPressed: String(lines.includes(earlier.text)),
      onmousedown: event => event.preventDefault(), // the focus stays in its box
      onclick: () => this.toggle(this.all.find(({text}) => text === earlier.text)),
    }, make('kbd', {}, offered === this.all ? letters[i] ?? ' ' : i ? ' ' : 'Tab'), make('span', {}, earlier.text), soft(earlier.points))));
  }
}
