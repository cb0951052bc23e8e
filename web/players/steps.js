// Reads a trace, as kernel/internal/scratch/tracer writes it, and finds the way through it.
import {Reel, describe} from './scene.js';

/** @typedef {import('./scene.js').Scene} Scene */
/**
 * @typedef {{number: number, name: string, cell: number, line: number, depth: number, isActive: boolean, rows:
 *   import('./scene.js').Row[]}} Call
 */
/** @typedef {{number: number, waits: string, calls: Call[]}} Goroutine */
/**
 * @typedef {{event: string, own: Goroutine, call?: Call, goroutines: Goroutine[], scene: Scene, printed: number}}
 *   Step
 */
/**
 * @typedef {object} Recording as kernel/internal/scratch/trace describes it
 * @property {number} cell
 * @property {Record<number, string>} sources
 * @property {(import('./scene.js').Changes | string)[]} steps
 * @property {boolean} isCut
 * @property {string} failure
 * @property {boolean} stopped
 * @property {boolean} deadlock
 */

/** @param {Recording} recording */
export function stepsOf(recording) {
  const reel = new Reel();
  /** @type {Step[]} */
  const steps = [];
  let printed = '';
  for (const changes of recording.steps) {
    if (typeof changes === 'string') {
      printed += changes;
      continue;
    }
    reel.apply(changes);
    const [event, number, ...all] = reel.part('step', json => json);
    /** @type {Goroutine[]} */
    const goroutines = all.map((/** @type {any[]} */ [number, waits, ...calls]) => ({
      number,
      waits,
      calls: calls.map(([key, number, name, cell, line, depth, isActive]) => ({
        number,
        name,
        cell,
        line,
        depth,
        isActive,
        rows: reel.rows(key)
      }))
    }));
    const own = goroutines.find(goroutine => goroutine.number === number) ?? goroutines[0],
      call = own.calls.find(one => one.isActive) ?? own.calls.at(-1);
    const groups = goroutines
      .flatMap(({calls}) => calls.toReversed())
      .map(one => ({rows: one.rows, isFaint: one !== call && one.name !== ''}));
    groups.sort((a, b) => Number(a.isFaint) - Number(b.isFaint));
    steps.push({event, own, call, goroutines, scene: reel.scene(groups), printed: printed.length});
  }
  return {steps, printed};
}

/** @param {Step} step @param {number} number */
export const callIn = (step, number) =>
  step.goroutines.flatMap(({calls}) => calls).find(call => call.number === number);

/**
 * Returns the first later step that is wanted, or else the last.
 * @param {Step[]} steps
 * @param {number} from
 * @param {(step: Step) => boolean} isWanted
 */
function next(steps, from, isWanted) {
  const found = steps.findIndex((step, index) => index > from && (isWanted(step) || step.event === 'panic'));
  return found < 0 ? steps.length - 1 : found;
}

/**
 * Returns the goroutine's next step that is in this call or, with outwards, in its caller.
 * @param {Step[]} steps
 * @param {number} from
 * @param {0 | 1} outwards
 */
export function stepPast(steps, from, outwards) {
  const {own, call, event} = steps[from],
    depth = (call?.depth ?? 0) - (event === 'return' ? 1 : outwards);
  return next(steps, from, step => step.own.number === own.number && (step.call?.depth ?? 0) <= depth);
}

/**
 * Returns the next step at which a variable, or anything that it leads to, has changed; or -1.
 * A call that has ended hands the search on to its function's later calls.
 * @param {Step[]} steps @param {number} from @param {string} owner the function @param {string} name
 */
export function nextChange(steps, from, owner, name) {
  /** @type {string | undefined} */
  let last;
  return steps.findIndex(({scene, goroutines, own}, index) => {
    const calls = index < from ? [] : [...goroutines, own].flatMap(({calls}) => calls);
    const row = calls.findLast(call => call.name === owner)?.rows.find(({label}) => label === name);
    const was = last;
    last = row ? describe(scene, row, new Set()) : last;
    return index > from && last !== was;
  });
}
