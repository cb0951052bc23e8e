// CodeMirror, set up for a cell.
import {closeBrackets, closeBracketsKeymap, currentCompletions} from '@codemirror/autocomplete';
import {defaultKeymap, history, historyKeymap, indentLess, indentMore, insertTab} from '@codemirror/commands';
import {go} from '@codemirror/lang-go';
import {bracketMatching, HighlightStyle, indentOnInput, indentUnit, syntaxHighlighting} from '@codemirror/language';
import {setDiagnostics} from '@codemirror/lint';
import {EditorState} from '@codemirror/state';
import {EditorView, keymap, lineNumbers} from '@codemirror/view';
import {tags} from '@lezer/highlight';
import {assistance} from './assist.js';
import {say} from './dom.js';

const colours = HighlightStyle.define([
  {tag: tags.keyword, color: 'var(--ansi5)'},
  {tag: tags.comment, color: 'var(--faint)', fontStyle: 'italic'},
  {tag: [tags.string, tags.character], color: 'var(--ansi2)'},
  {tag: [tags.number, tags.bool, tags.null], color: 'var(--ansi3)'},
  {tag: [tags.function(tags.variableName), tags.function(tags.definition(tags.variableName))], color: 'var(--ansi4)'},
  {tag: tags.typeName, color: 'var(--ansi6)'},
]);

const forGo = [
  go(), syntaxHighlighting(colours), lineNumbers(), bracketMatching(), closeBrackets(), indentOnInput(), indentUnit.of('\t'),
  keymap.of(closeBracketsKeymap),
];

/**
 * @typedef {object} Options
 * @property {string} text
 * @property {string} label
 * @property {boolean} isProse
 * @property {boolean} isLocked
 * @property {import('./adviser.js').Adviser} adviser
 * @property {() => void} onChange
 * @property {() => void} onRun
 * @property {() => void} onFormat
 */

/** Matches the name that an error is about, if its message says. */
const CULPRIT = /^(?:undefined:|declared and not used:) (\S+)|^(\S+) undefined /;

export class Editor {
  /** @param {Options} options */
  constructor({text, label, isProse, isLocked, adviser, onChange, onRun, onFormat}) {
    const run = () => (onRun(), true);
    const forWritingGo = [
      assistance(adviser), EditorState.phrases.of({Completions: say('Completions')}),
      keymap.of([
        {key: 'Tab', run: view => view.state.selection.main.empty ? insertTab(view) : indentMore(view)},
        {key: 'Shift-Tab', run: indentLess},
        {key: 'Shift-Alt-f', run: () => (onFormat(), true)},
      ]),
    ];
    this.view = new EditorView({
      doc: text,
      extensions: [
        keymap.of([{key: 'Shift-Enter', run}, {key: 'Mod-Enter', run}]),
        EditorView.lineWrapping, isProse ? EditorView.contentAttributes.of({spellcheck: 'true'}) : forGo,
        isProse || isLocked ? [] : forWritingGo,
        keymap.of([...defaultKeymap, ...historyKeymap]), history(), EditorState.readOnly.of(isLocked),
        EditorView.contentAttributes.of({'aria-label': label}),
        EditorView.updateListener.of(update => update.docChanged && onChange()),
      ],
    });
  }

  get text() { return this.view.state.doc.toString(); }

  /** Undo brings the old text back. The cursor keeps its line. */
  set text(insert) {
    if (insert === this.text) return;
    const {doc, selection} = this.view.state;
    const anchor = insert.split(/\r\n?|\n/).slice(0, doc.lineAt(selection.main.head).number).join('\n').length;
    this.view.dispatch({changes: {from: 0, to: doc.length, insert}, selection: {anchor}});
  }

  get isCompleting() { return currentCompletions(this.view.state).length > 0; }

  /** @param {{line: number, message: string}[]} errors */
  mark(errors) {
    const {state} = this.view;
    this.view.dispatch(setDiagnostics(state, errors.filter(({line}) => line >= 1 && line <= state.doc.lines).map(({line, message}) => {
      const {from, text} = state.doc.line(line), name = message.match(CULPRIT)?.findLast(Boolean);
      const part = name && text.split(name).length === 2 ? name : text.trim(), start = from + text.indexOf(part);
      return {from: start, to: start + part.length, severity: 'error', message};
    })));
  }

  /** @param {number} [line] */
  focus(line) {
    const {doc} = this.view.state;
    if (line) this.view.dispatch({selection: {anchor: doc.line(Math.min(line, doc.lines)).to}, scrollIntoView: true});
    this.view.focus();
  }
}
