// One cell of the page: its editor, its buttons and its output.
import {Adviser} from './adviser.js';
import {button, make, messageOf, say} from './dom.js';
import {Editor} from './editor.js';
import {drawFailure, marksOf} from './failure.js';
import {ANSWER, OutputArea, printed, withPictures} from './outputs.js';
import {askForLine} from './prompt.js';
import {describeDoubt, testOf} from './verdict.js';

/** @typedef {import('../types.js').Failure} Failure */

export class Cell {
  /** @type {Editor | undefined} */
  editor;
  /** @type {AbortController | undefined} */
  #running;
  /** @type {import('../types.js').Source[]} the cells, down to this one, that gave its output */
  madeBy = [];
  /** Its output is no longer the stored one. */
  hasRun = false;
  /** @type {Failure | undefined} */
  failure;
  /** The reader has run or changed it. Until then a snippet is only prose to the cells below. */
  isTaken = false;
  isOutdated = false;
  /** @type {string | undefined} the key in the store of the pictures that the reader has attached */
  pictures;
  /** The start of its text, which stands above the editor. */
  #question = '';
  #previewTimer = 0;
  #adviser = new Adviser(this);
  #status = make('span', {className: 'live-status', role: 'status'});
  #name = make('span', {className: 'live-name'});
  #stop = button('live-stop', say('Stop'), () => this.stop());
  #run = button('live-run', say('Run'), () => this.run());
  #step = button('live-step', say('Step'), () => this.step());
  #undo = make('button', {className: 'live-undo', type: 'button', hidden: true}, say('Undo'));
  #end = make('div', {className: 'live-end'});
  #oneThread = make('p', {className: 'live-threads', hidden: true},
    say('This page runs all goroutines on one thread, so data races do not show here.'));
  #outdated = make('p', {className: 'live-outdated', hidden: true}, say('An edit may have changed this output.'), ' ',
    button('', say('Run again'), () => { this.open(); this.#run.focus(); this.run(); }));

  /**
   * @param {import('./main.js').Page} page
   * @param {import('../types.js').Published} published
   * @param {Element} host a cell that is not on the page, such as one left out of the slides, has a detached one
   * @param {Cell} [anchor] the published cell that the reader's own cell follows
   */
  constructor(page, published, host, anchor) {
    this.page = page;
    this.published = published;
    this.anchor = anchor;
    this.number = published.number;
    this.area = new OutputArea(page.renderers);
    this.isProse = published.kind === 'answer';
    this.#question = published.question ?? '';
    this.host = host;
    this.code = host.querySelector('.code') ?? host.appendChild(make('div', {className: 'code'}));
    this.stored = [...host.children].filter(child => !child.contains(this.code));
    for (const output of this.stored) output.classList.add('live-stored');
    ([...host.children].find(child => child.contains(this.code)) ?? this.code).after(this.#outdated);
    host.append(this.area.element, this.#end, this.#oneThread);
  }

  get text() { return this.editor ? this.#question + this.editor.text : this.published.source; }

  set text(text) {
    const editor = this.open(), {question = ''} = this.published;
    this.#question = text.startsWith(question) ? question : ''; // in Jupyter a student can write inside the question
    editor.text = text.slice(this.#question.length);
    this.#changed();
  }

  /** @returns {boolean} */
  get isEdited() { return Boolean(this.anchor ?? this.pictures) || this.text !== this.published.source; }

  get isRunning() { return Boolean(this.#running); }

  get hasOutput() { return this.hasRun ? this.area.outputs.length > 0 || Boolean(this.failure || this.published.test) : this.stored.length > 0; }

  /** Whether the cells below run after it. */
  get counts() { return this.published.kind === 'code' ? !this.published.skipped || this.isTaken : !this.isProse && this.isTaken; }

  /** Puts the editor in place of the listing. */
  open() {
    if (this.editor) return this.editor;
    const {locked = false, source} = this.published, name = say('Cell %s', this.number);
    const ofProse = this.anchor ? say('Your text, in Markdown with TeX.') : say('Your answer, in Markdown with TeX.');
    const ofCode = locked ? say('Shift+Enter runs it.') : say('Shift+Enter runs it. Escape and then Tab leaves it.');
    this.editor = new Editor({
      text: source.slice(this.#question.length), label: `${name}. ${this.isProse ? ofProse : ofCode}`,
      isProse: this.isProse, isLocked: locked, adviser: this.#adviser,
      onChange: () => this.#changed(), onRun: () => this.run(), onFormat: () => this.format(),
    });
    this.#stop.disabled = true;
    this.#run.title = 'Shift+Enter';
    const format = Object.assign(button('live-format', say('Format'), () => this.format()), {title: 'Shift+Alt+F'});
    const bar = make('div', {className: 'live-bar'}, ...this.isProse ? [] : [this.#run, this.#step, this.#stop],
      ...this.isProse || locked ? [] : [format],
      ...locked ? [] : [this.anchor ? button('live-delete', say('Delete'), () => this.#delete()) : button('live-reset', say('Reset'), () => this.reset())],
      this.#undo,
      button('live-add', say('Add a cell'), () => this.page.add(this).open().focus()),
      button('live-add-text', say('Add text'), () => this.page.add(this, 'answer').open().focus()),
      this.#name, this.#status);
    this.#name.textContent = name;
    for (const old of this.code.querySelectorAll(':scope > :is(pre, button)')) old.remove();
    this.code.prepend(this.editor.view.dom, bar);
    this.code.classList.add('live-open');
    this.host.classList.toggle('live-prose', this.isProse);
    // Keys and swipes in a cell must not turn a slide, or open the search.
    this.host.setAttribute('data-prevent-swipe', '');
    for (const part of [this.code, this.#end]) part.addEventListener('keydown', event => event.stopPropagation());
    return this.editor;
  }

  /** @param {number} number */
  renumber(number) {
    const before = say('Cell %s', this.number), content = this.editor?.view.contentDOM;
    if (number === this.number) return;
    this.number = number;
    this.#name.textContent = say('Cell %s', number);
    if (content?.ariaLabel) content.ariaLabel = content.ariaLabel.replace(before, this.#name.textContent);
  }

  /** @param {number} [line] */
  reveal(line) {
    for (let fold = this.code.closest('details'); fold; fold = fold.parentElement?.closest('details') ?? null) fold.open = true;
    this.open().focus(line);
  }

  /** @param {string} text @param {'passed' | 'failed' | 'error' | ''} [verdict] */
  say(text, verdict = '') {
    if (this.#status.textContent !== text) this.#status.replaceChildren(text); // a screen reader would say it again
    this.#status.dataset.verdict = verdict;
  }

  /** @param {number} fraction */
  showLoading(fraction) {
    if (!this.#running && (this.hasRun || this.#status.dataset.verdict)) return; // the planner has had its say
    if (fraction < 1) this.#status.replaceChildren(make('progress', {value: fraction}), ' ', say('Loading Go…'));
    else this.say(this.#running ? say('Compiling…') : '');
  }

  /** Says what has changed under the reader's edit. @param {string} summary @param {string} [text] to unfold */
  note(summary, text) {
    const className = 'live-note';
    if (text) this.code.after(make('details', {className}, make('summary', {}, summary), printed('out', text)));
    else this.code.after(make('p', {className}, summary));
  }

  clearNotes() { for (const note of this.host.querySelectorAll('.live-note')) note.remove(); }

  /** @param {(() => void) | undefined} undo brings back what Reset has removed */
  offerUndo(undo) { Object.assign(this.#undo, {hidden: !undo, onclick: undo}); }

  /** @param {boolean} isOutdated */
  markOutdated(isOutdated) {
    this.isOutdated = isOutdated;
    const isShown = isOutdated && !this.#running && this.hasOutput;
    this.#outdated.hidden = !isShown;
    this.host.classList.toggle('live-stale', isShown);
  }

  #changed() {
    this.isTaken = true;
    this.page.changed(this);
    clearTimeout(this.#previewTimer);
    if (this.isProse) this.#previewTimer = window.setTimeout(() => this.#preview(), 300);
    else this.#adviser.checkSoon();
  }

  async format() {
    const editor = this.open(), {text} = editor;
    this.page.warmUp(this);
    const formatted = await this.#adviser.format(text);
    if (formatted === null) this.say(say('A cell with a syntax error cannot be formatted.'), 'error');
    else if (formatted !== undefined && editor.text === text) editor.text = formatted;
  }

  async #preview() {
    const pictures = await this.page.work.store.pictures(this.pictures);
    const text = withPictures(this.isEdited ? this.open().text : '', pictures ?? {});
    this.area.add([{forms: {[ANSWER]: text}, id: 'answer', replaces: this.area.outputs.length > 0}]);
  }

  #clear() {
    this.failure = undefined;
    this.area.clear();
    this.#end.replaceChildren();
    this.#oneThread.hidden = true;
    this.editor?.mark([]);
  }

  reset() {
    this.page.work.setAside(this);
    this.pictures = undefined;
    this.stop();
    this.#running = undefined;
    this.#setBusy(false);
    this.text = this.published.source;
    this.#adviser.cancelCheck();
    this.hasRun = false;
    this.madeBy = this.page.publishedUpTo(this);
    this.isTaken = false;
    this.#clear();
    this.say('');
    this.host.classList.remove('live-ran');
    this.clearNotes();
    this.page.changed(this);
  }

  #delete() {
    if (this.text.trim() && !confirm(say('Delete this cell and its text?'))) return;
    this.page.remove(this).reveal();
  }

  /** Returns what is run for the cell's text. @param {string} text */
  toRun(text) { return text; }

  stop() { this.#running?.abort(); }

  /** @param {boolean} isBusy */
  #setBusy(isBusy) {
    if (!isBusy && document.activeElement === this.#stop) this.#run.focus();
    this.#stop.disabled = !isBusy;
    this.host.ariaBusy = String(isBusy);
  }

  /** Runs the cell, and then lets the reader go through it. */
  async step() {
    const verdict = await this.run(true);
    if (this.host.contains(document.activeElement)) this.area.element.querySelector('.ld')?.querySelectorAll('button')[1].focus();
    return verdict;
  }

  /** Runs the cell after those above it, and reports how it went. @returns {Promise<'passed' | 'failed' | 'stopped'>} */
  async run(traced = false) {
    this.open();
    if (this.isProse) {
      this.#preview();
      return 'passed';
    }
    this.stop();
    const running = this.#running = new AbortController(), {signal} = running;
    /** @type {Promise<never>} */
    const stopped = new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));
    stopped.catch(() => {});
    this.#adviser.cancelCheck();
    this.isTaken = true;
    this.#setBusy(true);
    this.markOutdated(false);
    const cells = this.page.sourcesUpTo(this);
    /** @type {Failure | undefined} */
    let failure;
    /** @type {import('../types.js').Doubt | undefined} */
    let doubt;
    try {
      ({failure, doubt} = await Promise.race([this.#execute(cells, signal, traced), stopped]));
    } catch (error) {
      if (!signal.aborted) {
        this.#startOutput(cells);
        failure = {Name: 'KernelError', Message: messageOf(error)};
      }
    }
    await this.area.draw();
    if (this.#running !== running) return 'stopped'; // by a newer run, or by Reset
    this.#running = undefined;
    this.#end.replaceChildren();
    const verdict = signal.aborted ? 'stopped' : failure || doubt ? 'failed' : 'passed';
    if (failure) this.#showFailure(failure);
    const hasSteps = this.hasRun && (signal.aborted || /^(Panic|ExitError|WrongOutput)$/.test(failure?.Name ?? ''));
    if (hasSteps && !traced && !/^%trace/m.test(this.text)) {
      this.#end.append(button('live-offer', say('Step through it'), () => { this.#step.focus(); this.step(); }));
    }
    if (doubt) this.say(describeDoubt(doubt), 'failed');
    else this.#announce(verdict);
    this.#setBusy(false);
    this.page.changed(this);
    return verdict;
  }

  /** @param {'passed' | 'failed' | 'stopped'} verdict */
  #announce(verdict) {
    const {test} = this.published;
    if (verdict === 'stopped') this.say(say('Stopped.'));
    else if (test === 'hidden') this.say(say('This test is hidden until grading.'));
    else if (test) this.say(verdict === 'passed' ? say('The test passes.') : say('The test fails.'), verdict);
    else this.say(verdict === 'passed' ? say('Done.') : say('Failed.'));
  }

  /** @param {import('../types.js').Source[]} cells */
  #startOutput(cells) {
    this.madeBy = cells;
    this.hasRun = true;
    this.#clear();
    this.host.classList.add('live-ran');
  }

  /** @param {import('../types.js').Source[]} cells @param {AbortSignal} signal @param {boolean} traced */
  async #execute(cells, signal, traced) {
    this.say(say('Compiling…'));
    this.page.load(this).catch(() => {}); // the build says why
    const last = cells[cells.length - 1];
    return this.page.toolchain.execute([...cells.slice(0, -1), {...last, source: this.toRun(last.source), traced}], {
      signal, ask: () => askForLine(this.#end, this.#run),
      begin: ({concurrent}) => {
        this.#startOutput(cells);
        this.#oneThread.hidden = !concurrent;
        this.say(say('Running…'));
      },
      show: ({outputs, rerun}) => {
        if (this.hasRun) this.area.add(outputs ?? []);
        if (!signal.aborted) this.say(rerun ? say('Running cell %s first…', rerun) : say('Running…'));
      },
    }, testOf(this));
  }

  /** @param {Failure} failure */
  #showFailure(failure) {
    this.failure = failure;
    this.#end.replaceChildren(drawFailure(failure, this.page));
    this.editor?.mark(marksOf(failure, this.number));
  }
}
