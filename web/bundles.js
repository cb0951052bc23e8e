// What `make bundles` builds. Paths are relative to the project's root. The results are committed, because
// users have only Go.
import {readFileSync} from 'node:fs';

/**
 * @typedef {object} Bundle
 * @property {string} entry a .js or .css file, whose imports are bundled with it
 * @property {string} out ends in .min.js or .min.css if npm packages go into it. The licences of the packages inside go beside it, in NAME.LICENSES.txt.
 * @property {import('esbuild').BuildOptions} [options] further options for esbuild
 */

/**
 * Keeps only the players' labels of a language file. The minifier chooses names by all the text that it reads, so
 * any other label would change play.js, which every chapter stores in its outputs.
 * @type {import('esbuild').Plugin}
 */
const onlyGames = {
  name: 'only-games',
  setup: build => build.onLoad({filter: /lang.\w+\.json$/}, ({path}) =>
    ({loader: 'json', contents: JSON.stringify({games: JSON.parse(readFileSync(path, 'utf8')).games})})),
};

/** @type {Bundle[]} */
export const bundles = [
  {
    entry: 'web/notes/mathjax.js', out: 'kernel/internal/markdown/tex/mathjax/mathjax.min.js',
    options: {globalName: 'mathJax', define: {PACKAGE_VERSION: '"3.2.2"'}},
  },
  {entry: 'web/notes/mermaid.js', out: 'kernel/internal/site/theme/bundles/mermaid.min.js'},
  {entry: 'web/notes/page.js', out: 'kernel/internal/site/theme/bundles/page.min.js'},
  {entry: 'web/notes/deck.js', out: 'kernel/internal/site/theme/bundles/deck.min.js'},
  {entry: 'web/notes/deck.css', out: 'kernel/internal/site/theme/bundles/deck.min.css'},
  {entry: 'web/players/main.js', out: 'lib/show/play.js', options: {loader: {'.css': 'text'}, plugins: [onlyGames]}},
  {entry: 'web/players/data.js', out: 'lib/show/data.min.js', options: {loader: {'.css': 'text'}, plugins: [onlyGames]}},
  {entry: 'web/live/loader.js', out: 'kernel/internal/live/assets/loader.min.js', options: {loader: {'.css': 'text'}}},
  {entry: 'web/live/page/main.js', out: 'kernel/internal/live/assets/editor.min.js', options: {loader: {'.css': 'text'}}},
  {entry: 'web/live/worker/main.js', out: 'kernel/internal/live/assets/worker.min.js'},
];
