// Puts to the planner the questions of a reader who is typing in a cell.
import {marksOf, summaryOf} from './failure.js';

const PAUSE = 600; // ms without a key, after which errors are underlined

export class Adviser {
  #timer = 0;
  /** Counts changes and runs, each of which voids a check that is under way. */
  #turn = 0;
  #hasComplained = false;

  /** @param {import('./cell.js').Cell} cell */
  constructor(cell) { this.cell = cell; }

  /**
   * Help never loads Go by itself, and never fails: Run says what is wrong with Go.
   * @template {keyof import('../types.js').Help} Op
   * @param {Op} op @param {string} before the cursor @param {string} after
   * @returns {Promise<import('../types.js').Help[Op] | undefined>}
   */
  async #ask(op, before, after) {
    const {page, number} = this.cell;
    const cells = [...page.sourcesUpTo(this.cell).slice(0, -1), {number, source: before + after}];
    if (!page.isWarm) return undefined;
    return page.toolchain.planner().then(planner => planner.call('help', op, cells, before)).catch(() => undefined);
  }

  /** @param {string} before @param {string} after */
  async complete(before, after) { return await this.#ask('complete', before, after) ?? []; }

  /** @param {'Name' | 'Call'} what @param {string} before @param {string} after */
  async describe(what, before, after) {
    const hint = await this.#ask(`describe${what}`, before, after);
    return hint?.signature ? hint : undefined;
  }

  /** Returns the text as gofmt writes it, or null if it does not parse. @param {string} text */
  format(text) { return this.#ask('format', text, ''); }

  cancelCheck() {
    this.#turn++;
    clearTimeout(this.#timer);
  }

  /** Underlines the cell's errors once the reader pauses, and says the first. */
  checkSoon() {
    this.cancelCheck();
    const {cell} = this, turn = this.#turn;
    this.#timer = window.setTimeout(async () => {
      if (cell.open().isCompleting) return this.checkSoon(); // half a name is no error yet
      const failure = await this.#ask('check', cell.text, '');
      if (turn !== this.#turn || failure === undefined || cell.isRunning) return;
      cell.open().mark(failure ? marksOf(failure, cell.number) : []);
      if (failure) cell.say(summaryOf(failure, cell.number), 'error');
      else if (this.#hasComplained) cell.say('');
      this.#hasComplained = Boolean(failure);
    }, PAUSE);
  }
}
