// The worker that reads cells. It never waits for the compiler, so it can help a reader to type during a build.
import {disk, start} from './tools.js';

/** @typedef {import('../types.js').Source} Source */
/** @typedef {import('../types.js').Heard} Heard */
/** @typedef {import('../types.js').Plan} Plan */

/** @type {(() => void) | undefined} */
let serve;

/** Puts a question to kernel/internal/live/planner. @param {object} request */
async function ask(request) {
  if (!serve) {
    const {host, instance} = await start(['/planner'], ['GOGC=400']);
    host.initialize(instance);
    serve = instance.exports.serve;
  }
  disk.write('/request.json', JSON.stringify(request));
  try {
    serve();
  } catch (error) {
    serve = undefined; // its memory is in no known state
    throw error;
  }
  return JSON.parse(new TextDecoder().decode(disk.read('/reply.json')));
}

export const planner = {
  /** @param {Source[]} cells @param {import('../types.js').Occasion} [occasion] @returns {Promise<Plan>} */
  plan: (cells, occasion) => ask({op: 'plan', cells, ...occasion}),

  /** Reads the compiler's complaint about the last plan. @param {string} text @returns {Promise<Plan>} */
  rejected: text => ask({op: 'rejected', text}),

  /** @param {keyof import('../types.js').Help} op @param {Source[]} cells @param {string} text up to the cursor */
  help: (op, cells, text) => ask({op, cells, text}),

  /** Says that a program is starting, perhaps not for the first time. @param {number} run */
  begin: run => ask({op: 'begin', run}),

  /** @param {number} run @param {import('../types.js').Written[]} written @returns {Promise<Heard>} */
  hear(run, written) {
    const all = new Uint8Array(written.reduce((sum, {data}) => sum + data.length, 0));
    written.reduce((at, {data}) => (all.set(data, at), at + data.length), 0);
    disk.write('/written', all);
    return ask({op: 'hear', run, pieces: written.map(({stream, data}) => ({stream, size: data.length}))});
  },

  /** @param {number} run @param {number} status @returns {Promise<Heard>} */
  finish: (run, status) => ask({op: 'finish', run, status}),

  /** @param {number} run */
  forget: run => ask({op: 'forget', run}),

  /**
   * Returns a text that changes with the last cell, and with any that it uses.
   * @param {Source[]} cells @returns {Promise<string>}
   */
  digest: cells => ask({op: 'digest', cells}),
};
