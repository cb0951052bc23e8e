// What CodeMirror offers while Go is typed: completions, and what a name means. The planner has the answers.
import {
  acceptCompletion, autocompletion, closeCompletion, currentCompletions, moveCompletionSelection, selectedCompletion,
  startCompletion,
} from '@codemirror/autocomplete';
import {syntaxTree} from '@codemirror/language';
import {Prec, StateEffect, StateField} from '@codemirror/state';
import {EditorView, hoverTooltip, keymap, showTooltip} from '@codemirror/view';
import {make, say} from './dom.js';

/** @typedef {import('@codemirror/state').EditorState} EditorState */
/** @typedef {import('@codemirror/view').Tooltip} Tooltip */
/** @typedef {import('../types.js').Hint} Hint */

const NAME = /[\p{L}\p{N}_]*$/u, AFTER_NAME = /[\p{L}_][\p{L}\p{N}_]*$|[\p{L}\p{N}_)\]}]\.$/u;

/** @param {EditorState} state @param {number} at @returns {[string, string]} */
const around = (state, at) => [state.sliceDoc(0, at), state.sliceDoc(at)];

/** @param {EditorState} state @param {number} at */
const isInCode = (state, at) => !/Comment|String|Rune|Number/.test(syntaxTree(state).resolveInner(at, -1).name);

/** @param {EditorState} state */
const lineToCursor = ({doc, selection: {main}}) =>
  main.empty ? doc.sliceString(doc.lineAt(main.head).from, main.head) : '';

/** @param {Hint} hint */
const drawHint = ({signature, doc}) =>
  make('div', {className: 'live-hint'}, make('code', {}, signature), make('p', {hidden: !doc}, doc));

/** @param {Hint} hint @param {number} pos @returns {Tooltip} */
const tooltipOf = (hint, pos) => ({pos, above: true, create: () => ({dom: drawHint(hint)})});

/** @type {import('@codemirror/state').StateEffectType<Tooltip | null>} */
const setHint = StateEffect.define();

/** The hint that was asked for. It stays while the reader goes on typing that line. */
const shownHint = StateField.define({
  create: () => /** @type {Tooltip | null} */ (null),
  update(tooltip, {effects, state, selection, docChanged, changes}) {
    for (const effect of effects) if (effect.is(setHint)) return effect.value;
    if (!tooltip || selection && !docChanged) return null;
    const pos = changes.mapPos(tooltip.pos), {head} = state.selection.main;
    return pos <= head && state.doc.lineAt(head).from <= pos ? {...tooltip, pos} : null;
  },
  provide: field => showTooltip.from(field),
});

/** @param {EditorView} view */
function hideHint(view) {
  if (view.state.field(shownHint)) view.dispatch({effects: setHint.of(null)});
  return false; // the key or the event does what else it does
}

/** @param {import('./adviser.js').Adviser} adviser */
export function assistance(adviser) {
  /** @param {import('@codemirror/autocomplete').CompletionContext} context */
  async function complete({state, pos}) {
    const [before, after] = around(state, pos), line = before.slice(state.doc.lineAt(pos).from);
    if (!AFTER_NAME.test(line) || !isInCode(state, pos) || line.startsWith('%')) return null;
    const from = pos - (line.match(NAME)?.[0].length ?? 0);
    const info = async (/** @type {{label: string}} */ {label}) => {
      const hint = await adviser.describe('Name', before.slice(0, from) + label, after);
      return hint ? drawHint(hint) : null;
    };
    const typed = before.slice(from), options = (await adviser.complete(before, after)).map(label => ({label, info}));
    const validFor = (/** @type {string} */ text) => text.startsWith(typed) && text.match(NAME)?.[0] === text;
    return {from, options, validFor};
  }

  /** @param {EditorView} view @param {boolean} isAsked by a key, so a screen reader is to say it */
  async function showHint(view, isAsked) {
    const {state} = view, {head} = state.selection.main, hint = await adviser.describe('Call', ...around(state, head));
    const isStillThere = view.hasFocus && view.state.sliceDoc(0, head) === state.sliceDoc(0, head);
    if (!hint || !isStillThere) return;
    const said = isAsked ? [EditorView.announce.of(`${hint.signature}. ${hint.doc}`)] : [];
    view.dispatch({effects: [setHint.of(tooltipOf(hint, head)), ...said]});
  }

  /** As in Jupyter, Tab after a name completes it. @param {EditorView} view */
  function onTab(view) {
    if (!currentCompletions(view.state).length) {
      return AFTER_NAME.test(lineToCursor(view.state)) && isInCode(view.state, view.state.selection.main.head) &&
        startCompletion(view);
    }
    if (!selectedCompletion(view.state)) moveCompletionSelection(true)(view);
    return acceptCompletion(view);
  }

  return [
    shownHint,
    Prec.highest(keymap.of([
      {key: 'Tab', run: onTab},
      {key: 'Shift-Tab', run: view => Boolean(lineToCursor(view.state).trim()) && Boolean(showHint(view, true))},
      // After Escape, Tab leaves the editor, even if Escape has closed a list.
      {key: 'Escape', run: view => (view.setTabFocusMode(2000), hideHint(view))},
      {key: 'Shift-Enter', run: view => (closeCompletion(view), hideHint(view))},
    ])),
    // Nothing is selected at first, so Enter after a new name makes a new line.
    autocompletion({
      override: [complete], selectOnOpen: false, icons: false, interactionDelay: 0, activateOnTypingDelay: 0,
    }),
    EditorView.domEventHandlers({blur: (_, view) => hideHint(view)}),
    EditorView.updateListener.of(({view, state, transactions}) => {
      view.dom.querySelector('.cm-tooltip-autocomplete > ul')?.setAttribute('tabindex', '0'); // since it scrolls
      const isTyped = transactions.some(transaction => transaction.isUserEvent('input.type'));
      const startsArgument = isTyped && /[(,]$/.test(lineToCursor(state));
      if (startsArgument && isInCode(state, state.selection.main.head)) showHint(view, false);
    }),
    hoverTooltip(async ({state}, pos) => {
      const word = state.wordAt(pos);
      const hint = word && isInCode(state, word.to) && await adviser.describe('Name', ...around(state, word.to));
      return hint ? {...tooltipOf(hint, word.from), end: word.to} : null;
    }, {hideOnChange: true}),
    EditorView.contentAttributes.of({'aria-description': say('Tab completes a name, and Shift+Tab describes it.')}),
  ];
}
