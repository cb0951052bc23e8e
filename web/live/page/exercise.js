// A cell in which the reader writes a function. Running it runs its checks, which lib/check reports on.
import {judge, remark} from '../../notes/ticks.js';
import {Cell} from './cell.js';
import {make, say} from './dom.js';
import {OutputArea} from './outputs.js';

/** @typedef {import('../types.js').Output} Output */
/** @typedef {{state: 'trying' | 'right' | 'wrong' | 'unwritten', call: string, message: string, hint: string}} Report */

/** As in lib/check, which cannot itself end a loop on the page's one thread. */
const PATIENCE_MS = 5000;

/** Shows what the reader's function prints, and takes the reports out. */
class Listener extends OutputArea {
  /** @type {Report | undefined} the last */
  report;
  onLate = () => {};
  /** @type {Output[]} the verdict as Jupyter shows it, which is only for the download */
  #unseen = [];
  #timer = 0;

  get outputs() { return [...super.outputs, ...this.#unseen]; }

  stopWaiting() { clearTimeout(this.#timer); }

  clear() {
    super.clear();
    this.stopWaiting();
    this.report = undefined;
    this.#unseen = [];
  }

  /** @param {Output[]} outputs */
  add(outputs) {
    for (const output of outputs) {
      const form = 'forms' in output && output.forms['text/x-check'];
      if (form) {
        const [state, call, message, hint] = JSON.parse(form);
        this.report = {state, call, message, hint};
        this.stopWaiting();
        if (state === 'trying') this.#timer = window.setTimeout(this.onLate, PATIENCE_MS);
      } else if (this.report && this.report.state !== 'trying') this.#unseen.push(output);
      else super.add([output]);
    }
  }
}

export class Exercise extends Cell {
  #verdict = make('div', {className: 'verdict', role: 'status'});
  #listener = new Listener(this.page.renderers);
  #runs = 0;

  /** @param {ConstructorParameters<typeof Cell>} parts */
  constructor(...parts) {
    super(...parts);
    this.area.element.replaceWith(this.#verdict, this.#listener.element);
    this.area = this.#listener;
  }

  get hasOutput() { return super.hasOutput || this.#verdict.hasChildNodes(); }

  open() {
    const isNew = !this.editor, editor = super.open();
    if (isNew) this.code.querySelector('.live-run')?.replaceChildren(say('Check'));
    return editor;
  }

  /** @param {string} text */
  toRun(text) { return text + this.published.checks; }

  reset() {
    super.reset();
    remark(this.#verdict);
  }

  async run() {
    const run = ++this.#runs, listener = this.#listener;
    let isLate = false;
    listener.clear();
    listener.onLate = () => {
      isLate = true;
      this.stop();
    };
    remark(this.#verdict);
    const ending = await super.run();
    if (run !== this.#runs) return ending;
    listener.stopWaiting();
    if (listener.report && (ending !== 'stopped' || isLate)) this.#show(listener.report, isLate);
    return ending;
  }

  /** @param {Report} report @param {boolean} isLate */
  #show({state, call, message, hint}, isLate) {
    this.say('');
    if (state === 'right') return judge(this.host, this.#verdict, true, say('It passes every check.'));
    if (state === 'unwritten') {
      return remark(this.#verdict, say('This function, or one that it calls, still says “not implemented”.'));
    }
    let words = message.replaceAll(', want ', `, ${say('want')} `);
    if (isLate) words = say('%s has not returned after %s seconds.', call, PATIENCE_MS / 1000);
    else if (state === 'trying') words = say('The program ended in %s.', call);
    judge(this.host, this.#verdict, false, make('code', {}, words), ...hint ? [make('p', {}, hint)] : []);
  }
}
