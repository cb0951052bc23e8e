// Every kind of worker starts here, and answers the page's calls one at a time.
import {build} from './builder.js';
import {unpack} from './pack.js';
import {planner} from './planner.js';
import {run} from './run.js';
import {install} from './tools.js';
import {transferOf} from './transfer.js';

export const methods = {
  unpack, install, build, ...planner,
  run: (/** @type {import('../types.js').Job} */ job) => run(job, written => postMessage({written})),
};

let queue = Promise.resolve();

onmessage = ({data: {id, method, args}}) => {
  queue = queue.then(async () => {
    try {
      const result = await Reflect.apply(Reflect.get(methods, method), undefined, args);
      postMessage({id, result}, transferOf(result));
    } catch (error) {
      postMessage({id, error: String(error)});
    }
  });
};
