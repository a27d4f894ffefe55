// How each editor behaves, and the marks that the rest of the page puts in it.
import { acceptCompletion, closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap, indentWithTab } from '@codemirror/commands';
import { pythonLanguage } from '@codemirror/lang-python';
import { bracketMatching, HighlightStyle, indentOnInput, indentUnit, syntaxHighlighting } from '@codemirror/language';
import { lintKeymap } from '@codemirror/lint';
import { searchKeymap } from '@codemirror/search';
import { type Extension, StateEffect, StateField } from '@codemirror/state';
import {
  Decoration,
  type DecorationSet,
  drawSelection,
  EditorView,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  type Rect,
  tooltips,
} from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { indentation } from './indentation.js';
import type { Span } from './positions.js';
import { steps } from './steps.js';

export interface Mark extends Span {
  readonly class: string;
}

/** A set of marks that follow edits until they are replaced. */
class MarkLayer {
  readonly #replace = StateEffect.define<DecorationSet>();
  readonly extension: Extension;

  constructor(facet: typeof EditorView.decorations) {
    this.extension = StateField.define({
      create: () => Decoration.none,
      update: (marks, { effects, changes }) =>
        effects.find((effect) => effect.is(this.#replace))?.value ?? marks.map(changes),
      provide: (field) => facet.from(field),
    });
  }

  show(view: EditorView, marks: readonly Mark[]): void {
    const ranges = marks
      .filter(({ from, to }) => from < to)
      .map((mark) => Decoration.mark({ class: mark.class }).range(mark.from, mark.to));
    view.dispatch({ effects: this.#replace.of(Decoration.set(ranges, true)) });
  }
}

/** Outermost, so that an underline does not cut its frame in two. */
export const inspectedMarks = new MarkLayer(EditorView.outerDecorations);
export const nameMarks = new MarkLayer(EditorView.decorations);

const SYNTAX = HighlightStyle.define([
  { tag: [tags.keyword, tags.modifier], class: 'keyword' },
  { tag: [tags.string, tags.escape], class: 'string' },
  { tag: [tags.number, tags.bool, tags.null], class: 'constant' },
  { tag: tags.comment, class: 'comment' },
  { tag: tags.className, class: 'type-name' },
  { tag: [tags.function(tags.definition(tags.variableName)), tags.meta], class: 'function-name' },
  { tag: [tags.operator, tags.punctuation], class: 'punctuation' },
]);

export const editorExtensions: Extension = [
  pythonLanguage,
  indentation,
  indentUnit.of('    '),
  history(),
  steps,
  indentOnInput(),
  closeBrackets(),
  bracketMatching(),
  lineNumbers(),
  highlightActiveLineGutter(),
  highlightSpecialChars(),
  drawSelection(),
  EditorView.scrollMargins.of(() => ({ top: 12, bottom: 24 })),
  tooltips({ position: 'fixed', tooltipSpace }),
  nameMarks.extension,
  syntaxHighlighting(SYNTAX),
  inspectedMarks.extension,
  keymap.of([
    { key: 'Tab', run: acceptCompletion },
    ...closeBracketsKeymap,
    ...defaultKeymap,
    ...historyKeymap,
    ...searchKeymap,
    ...lintKeymap,
    indentWithTab,
  ]),
];

/** Never above the editor, where the tabs and the menus are. */
function tooltipSpace({ dom }: EditorView): Rect {
  const { clientWidth, clientHeight } = document.documentElement;
  return { top: Math.max(0, dom.getBoundingClientRect().top), left: 4, right: clientWidth - 4, bottom: clientHeight };
}
