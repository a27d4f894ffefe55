// The indentation of a new line after a whole line of code. CodeMirror's grammar loses its way after a line that ends
// in a dot, `x = 1.` too, so it is asked only about brackets and strings.
import { type IndentContext, indentService, syntaxTree } from '@codemirror/language';
import type { EditorState, Extension } from '@codemirror/state';

const BRACKETS = ['()', '[]', '{}'];

export const indentation: Extension = indentService.of(indentAfterLine);

function indentAfterLine(context: IndentContext, offset: number): number | undefined {
  const { state, simulatedBreak, unit } = context;
  const line = state.doc.lineAt(offset);
  if (simulatedBreak !== offset || state.sliceDoc(offset, line.to).trim()) return undefined;
  const last = syntaxTree(state).resolveInner(offset, -1);
  const code = state.sliceDoc(line.from, last.name === 'Comment' ? last.from : offset).trim();
  const isContinued = code.endsWith('\\') || state.sliceDoc(Math.max(0, line.from - 2), line.from) === '\\\n';
  if (!code || isContinued || isEnclosed(state, line.from) || isEnclosed(state, offset)) return undefined;
  return context.lineIndent(offset, -1) + (code.endsWith(':') ? unit : 0);
}

function isEnclosed(state: EditorState, offset: number): boolean {
  for (let node = syntaxTree(state).resolveInner(offset, -1); node.parent; node = node.parent) {
    if (node.name.endsWith('String') && offset < node.to) return true;
    const isPassed = (bracket: string): boolean => (node.getChild(bracket)?.to ?? Infinity) <= offset;
    if (BRACKETS.some(([open, close]) => isPassed(open!) && !isPassed(close!))) return true;
  }
  return false;
}
