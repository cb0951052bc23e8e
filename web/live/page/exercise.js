// A cell in which the reader writes a function. Running it runs its checks, which lib/check reports on.
import {all} from '../../notes/dom.js';
import {judge, remark} from '../../notes/ticks.js';
import {Cell} from './cell.js';
import {button, make, say} from './dom.js';
import {OutputArea} from './outputs.js';

/** @typedef {import('../types.js').Output} Output */
/** @typedef {'trying' | 'right' | 'wrong' | 'unwritten'} State */
/** @typedef {{state: State, call: string, message: string, hint: string}} Report */

/** As in lib/check, which cannot itself end a loop on the page's one thread. */
const PATIENCE_MS = 5000;

/** Matches a call that lib/check has cut short, or whose arguments it could only describe. */
const NO_SOURCE = /^$|…$|[(,] ?(func|chan)[,)]|\(cycle\)/;

/** Shows what the reader's function prints, and takes the reports out. */
class Listener extends OutputArea {
  /** @type {Report | undefined} the last */
  report;
  firstCall = '';
  /** The program is one traced call, which makes no reports. */
  isStepping = false;
  #onLate = () => {};
  /** @type {Output[]} the verdict as Jupyter shows it, which is only for the download */
  #unseen = [];
  #timer = 0;

  get outputs() { return [...super.outputs, ...this.#unseen]; }

  stopWaiting() { clearTimeout(this.#timer); }

  #wait() { this.#timer = window.setTimeout(this.#onLate, PATIENCE_MS); }

  /** Forgets the last run. @param {boolean} isStepping @param {() => void} onLate */
  begin(isStepping, onLate) {
    this.clear();
    this.stopWaiting();
    [this.isStepping, this.#onLate] = [isStepping, onLate];
  }

  /** The cell calls it as a program starts. */
  clear() {
    super.clear();
    this.stopWaiting();
    [this.report, this.firstCall, this.#unseen] = [undefined, '', []];
    if (this.isStepping) this.#wait();
  }

  /** @param {Output[]} outputs */
  add(outputs) {
    for (const output of outputs) {
      const form = 'forms' in output && output.forms['text/x-check'];
      if (form) {
        const [state, call, message, hint] = JSON.parse(form);
        this.report = {state, call, message, hint};
        this.firstCall ||= call;
        this.stopWaiting();
        if (state === 'trying') this.#wait();
      } else if (this.report && this.report.state !== 'trying') this.#unseen.push(output);
      else super.add([output]);
    }
  }
}

export class Exercise extends Cell {
  #verdict = make('div', {className: 'verdict', role: 'status'});
  #listener = new Listener(this.page.renderers);
  #runs = 0;
  /** The call that Step goes through: the one that has failed, or else the first. */
  #call = '';
  /** The cells as they were when that was found. */
  #checked = '';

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
  toRun(text) { return text + (this.#listener.isStepping ? `\n%%\n${this.#call}` : this.published.checks); }

  reset() {
    super.reset();
    this.#checked = '';
    remark(this.#verdict);
  }

  get #sources() { return JSON.stringify(this.page.sourcesUpTo(this)); }

  /** Checks first, if need be, so that the verdict above the steps is about the same function. */
  async step() {
    // A new verdict replaces the button in the old one.
    if (this.#verdict.contains(document.activeElement)) all('.live-step', this.code)[0].focus({preventScroll: true});
    if (this.#checked !== this.#sources) await this.run();
    if (this.#checked !== this.#sources) return 'failed';
    if (!NO_SOURCE.test(this.#call)) return super.step();
    this.say(say('This call cannot be written as Go, so it has no steps.'));
    return 'failed';
  }

  async run(traced = false) {
    const run = ++this.#runs, listener = this.#listener, sources = this.#sources;
    let isLate = false;
    listener.begin(traced, () => {
      isLate = true;
      this.stop();
    });
    if (!traced) {
      this.#checked = '';
      remark(this.#verdict);
    }
    const ending = await super.run(traced);
    if (run !== this.#runs) return ending;
    listener.stopWaiting();
    this.host.querySelector('.live-end > .live-offer')?.remove(); // the verdict has its own
    const {report, firstCall} = listener;
    if (report && (ending !== 'stopped' || isLate)) {
      [this.#call, this.#checked] = [report.call || firstCall, sources];
      this.#show(report, isLate);
    }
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
    const offer = make('p', {className: 'live-bar'}, button('', say('Step through it'), () => this.step()));
    const why = [make('code', {}, words), make('p', {}, hint), ...NO_SOURCE.test(call) ? [] : [offer]];
    judge(this.host, this.#verdict, false, ...why);
  }
}
