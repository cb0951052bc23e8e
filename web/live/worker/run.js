// The worker that runs one program, and that Stop ends.
//
// A program cannot wait for the page, so at a prompt it is given up, and started again with the answer.
// It then gets the same random numbers and the same times, and so arrives at the same prompt.
import {File, OpenFile} from '@bjorn3/browser_wasi_shim';
import {limitMemory, unwindOften} from './patch.js';
import {Relay, sleep} from './relay.js';
import {Disk, instantiate, system, view} from './wasi.js';

/** @typedef {import('../types.js').Job} Job */

const MOST_TIMES = 100_000;

class NoAnswerYet extends Error {}

/** @param {Job['answers']} answers @param {Relay} relay */
function keyboard(answers, relay) {
  const stdin = new OpenFile(new File([]));
  let line = new Uint8Array(), next = 0;
  stdin.fd_read = size => {
    if (!line.length) {
      if (next === answers.length) throw new NoAnswerYet();
      if (answers[next] !== null) relay.write('stdout', line = new TextEncoder().encode(answers[next++] + '\n'));
    }
    const data = line.subarray(0, size);
    line = line.subarray(size);
    return {ret: 0, data};
  };
  return stdin;
}

/** Marsaglia's xorshift128. @param {Uint32Array} seed */
function randomBytes([x, y, z, w]) {
  return () => {
    const t = x ^ x << 11;
    [x, y, z, w] = [y, z, w, w ^ w >>> 19 ^ t ^ t >>> 8];
    return w & 255;
  };
}

/**
 * @param {Job} job
 * @param {(written: import('../types.js').Written[]) => void} send
 * @returns {Promise<import('../types.js').Ending>}
 */
export async function run(job, send) {
  const relay = new Relay(send), disk = new Disk();
  for (const [path, data] of job.files) disk.write(path, data);
  disk.folder(job.folder);
  disk.folder('/tmp');
  const host = system({
    disk, args: ['cell', ...job.args], env: [`PWD=${job.folder}`, ...job.env],
    stdin: job.input === undefined ? keyboard(job.answers, relay) : new OpenFile(new File(new TextEncoder().encode(job.input))),
    stdout: data => relay.write('stdout', data), stderr: data => relay.write('stderr', data),
  });
  const calls = host.wasiImport, {poll_oneoff: poll} = calls, random = randomBytes(job.seed), {times} = job;
  let timesTold = 0;
  calls.random_get = (at, size) => {
    const memory = view(host);
    for (let i = 0; i < size; i++) memory.setUint8((at >>> 0) + i, random());
    return 0;
  };
  calls.clock_time_get = (_clock, _precision, at) => { // time.Now reads the wall clock and the monotonic one, so both are recorded
    relay.flushIfDue();
    let now = BigInt(Math.round(performance.timeOrigin * 1e6)) + BigInt(Math.round(performance.now() * 1e6));
    if (timesTold < MOST_TIMES) now = times[timesTold++] ??= now;
    view(host).setBigUint64(at >>> 0, now, true);
    return 0;
  };
  calls.fd_sync = () => (relay.flush(), 0); // a self-check or a trace must be heard before what may never end
  calls.poll_oneoff = (subscription, event, count, events) => { // the shim would spin
    const timeout = (subscription >>> 0) + 24, nanoseconds = Number(view(host).getBigUint64(timeout, true));
    if (nanoseconds > 20e6) relay.flush();
    sleep(nanoseconds / 1e6);
    view(host).setBigUint64(timeout, 0n, true);
    view(host).setUint32(events >>> 0, 1, true);
    return poll(subscription, event, count);
  };
  try {
    const module = await WebAssembly.compile(limitMemory(job.unwind ? unwindOften(job.program) : job.program, job.memory));
    const instance = await instantiate(module, host);
    instance.exports.memory.grow(256); // one step is far quicker than the many that Go would take
    return {kind: 'exit', status: host.start(instance)};
  } catch (error) {
    if (error instanceof NoAnswerYet) return {kind: 'input', times};
    if (!job.unwind && /call stack|too much recursion/i.test(String(error))) return {kind: 'deep', times};
    return {kind: 'crash', message: String(error)};
  } finally {
    relay.flush();
  }
}
