// Applies the server's edits, and moves files, as one step of the history.
import type { ChangeSpec } from '@codemirror/state';
import type { EditorView } from '@codemirror/view';
import type { TextEdit, WorkspaceEdit } from 'vscode-languageserver-protocol';
import { faultInName, nameOf } from '../projects/file-names.js';
import type { Files, OpenFile } from './files.js';
import { spanOf } from './positions.js';
import { performStep } from './steps.js';

interface Move {
  readonly file: OpenFile;
  readonly from: string;
  readonly to: string;
}

/** The edit must be about the texts as they are now. It is applied whole, or this throws the reason why not. */
export function applyWorkspaceEdit(files: Files, { documentChanges = [] }: WorkspaceEdit): void {
  const edits = new Map<EditorView, ChangeSpec[]>();
  const moves: Move[] = [];
  for (const change of documentChanges) {
    if ('textDocument' in change) {
      const { view } = ownFile(files, change.textDocument.uri);
      const changes = (change.edits as TextEdit[]).map(({ range, newText }) => ({
        ...spanOf(view.state.doc, range),
        insert: newText,
      }));
      edits.set(view, [...(edits.get(view) ?? []), ...changes]);
    } else if (change.kind === 'rename') moves.push(...movesOf(files, nameOf(change.oldUri), nameOf(change.newUri)));
  }
  const fault = moves.map(({ to }) => faultInName(to, files.names)).find(Boolean);
  if (fault) throw new Error(fault);
  if (edits.size + moves.length === 0) return;

  // It can be undone from a file that only moved, and from the one that the visitor is in.
  const witnesses = [...moves.map(({ file }) => file), ...files.own.filter((file) => file === files.active)];
  for (const { view } of witnesses) edits.set(view, edits.get(view) ?? []);
  const move = (isDone: boolean): void => {
    for (const { file, from, to } of moves) files.rename(file, isDone ? to : from);
  };
  performStep(edits, move);
  move(true);
}

function ownFile(files: Files, uri: string): OpenFile {
  const file = files.own.find(({ name }) => name === nameOf(uri));
  if (!file) throw new Error(`${nameOf(uri)} cannot be edited.`);
  return file;
}

/** Of a file, or of all in a folder. */
function movesOf(files: Files, from: string, to: string): Move[] {
  const moved = files.own.filter(({ name }) => name === from || name.startsWith(`${from}/`));
  return moved.map((file) => ({ file, from: file.name, to: to + file.name.slice(from.length) }));
}
