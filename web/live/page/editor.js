// CodeMirror, set up for a cell.
import {closeBrackets, closeBracketsKeymap} from '@codemirror/autocomplete';
import {defaultKeymap, history, historyKeymap, indentLess, indentMore, insertTab} from '@codemirror/commands';
import {go} from '@codemirror/lang-go';
import {bracketMatching, HighlightStyle, indentOnInput, indentUnit, syntaxHighlighting} from '@codemirror/language';
import {setDiagnostics} from '@codemirror/lint';
import {EditorState} from '@codemirror/state';
import {EditorView, keymap, lineNumbers} from '@codemirror/view';
import {tags} from '@lezer/highlight';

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

export class Editor {
  /** @param {{text: string, label: string, isProse: boolean, isLocked: boolean, onChange: () => void, onRun: () => void}} options */
  constructor({text, label, isProse, isLocked, onChange, onRun}) {
    const run = () => (onRun(), true);
    this.view = new EditorView({
      doc: text,
      extensions: [
        keymap.of([{key: 'Shift-Enter', run}, {key: 'Mod-Enter', run}]),
        EditorView.lineWrapping, isProse ? EditorView.contentAttributes.of({spellcheck: 'true'}) : forGo,
        isProse || isLocked ? [] : keymap.of([{key: 'Tab', run: view => view.state.selection.main.empty ? insertTab(view) : indentMore(view), shift: indentLess}]),
        keymap.of([...defaultKeymap, ...historyKeymap]), history(), EditorState.readOnly.of(isLocked),
        EditorView.contentAttributes.of({'aria-label': label}),
        EditorView.updateListener.of(update => update.docChanged && onChange()),
      ],
    });
  }

  get text() { return this.view.state.doc.toString(); }

  /** Undo brings the old text back. */
  set text(insert) {
    if (insert !== this.text) this.view.dispatch({changes: {from: 0, to: this.view.state.doc.length, insert}});
  }

  /** @param {{line: number, message: string}[]} errors */
  mark(errors) {
    const {state} = this.view;
    this.view.dispatch(setDiagnostics(state, errors.filter(({line}) => line >= 1 && line <= state.doc.lines).map(({line, message}) => {
      const {from, to, text} = state.doc.line(line);
      return {from: from + text.length - text.trimStart().length, to, severity: 'error', message};
    })));
  }

  /** @param {number} [line] */
  focus(line) {
    const {doc} = this.view.state;
    if (line) this.view.dispatch({selection: {anchor: doc.line(Math.min(line, doc.lines)).to}, scrollIntoView: true});
    this.view.focus();
  }
}
