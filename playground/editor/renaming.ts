// Renaming a symbol, a module or a file, with all that refers to it.
import type { Extension } from '@codemirror/state';
import { type EditorView, getDialog, keymap, showDialog } from '@codemirror/view';
import type { RenameFile, WorkspaceEdit } from 'vscode-languageserver-protocol';
import { ErrorCode } from '../../src/tsp/protocol.js';
import { notify } from '../notice.js';
import { uriOf } from '../projects/file-names.js';
import type { Files, OpenFile } from './files.js';
import { positionOf } from './positions.js';
import { applyWorkspaceEdit } from './workspace-edit.js';

const DIALOG_CLASS = 'rename-dialog';

export function renameKeymap(files: Files): Extension {
  return keymap.of([{ key: 'F2', run: (view) => askNewName(files, view), preventDefault: true }]);
}

export async function renameFile(files: Files, file: OpenFile, name: string): Promise<void> {
  const move: RenameFile = { kind: 'rename', oldUri: file.uri, newUri: uriOf(name) };
  const params = { files: [{ oldUri: move.oldUri, newUri: move.newUri }] };
  try {
    let edit: WorkspaceEdit | null | 'outdated';
    do edit = await askForEdit(files, 'workspace/willRenameFiles', params);
    while (edit === 'outdated');
    if (files.files.includes(file))
      applyWorkspaceEdit(files, { documentChanges: [...(edit?.documentChanges ?? []), move] });
  } catch (error) {
    notify(`${file.name} was not renamed. ${(error as Error).message}`);
  }
}

function askNewName(files: Files, view: EditorView): boolean {
  const word = view.state.wordAt(view.state.selection.main.head);
  const open = getDialog(view, DIALOG_CLASS);
  if (open) open.dom.querySelector('input')!.select();
  else if (!word || view.state.readOnly) notify('Put the cursor on a name in your own code to rename it.');
  else {
    const { close, result } = showDialog(view, {
      label: 'New name',
      input: { name: 'name', value: view.state.sliceDoc(word.from, word.to) },
      submitLabel: 'Rename',
      class: DIALOG_CLASS,
      focus: true,
    });
    void result.then(async (form) => {
      view.dispatch({ effects: close });
      if (form) await renameSymbol(files, view, form.querySelector('input')!.value.trim());
    });
  }
  return true;
}

async function renameSymbol(files: Files, view: EditorView, newName: string): Promise<void> {
  const { doc, selection } = view.state;
  const { uri } = files.files.find((file) => file.view === view)!;
  const params = { textDocument: { uri }, position: positionOf(doc, selection.main.head), newName };
  try {
    const edit = await askForEdit(files, 'textDocument/rename', params);
    if (edit === 'outdated') notify('Nothing was renamed, since the code changed meanwhile.');
    else if (edit) applyWorkspaceEdit(files, edit);
    else notify('There is nothing to rename here.');
  } catch (error) {
    notify((error as Error).message);
  }
}

async function askForEdit(files: Files, method: string, params: object): Promise<WorkspaceEdit | null | 'outdated'> {
  const { client, edits } = files;
  client.sync();
  try {
    const edit = await client.request<object, WorkspaceEdit | null>(method, params);
    return edits === files.edits ? edit : 'outdated';
  } catch (error) {
    if ((error as { code?: number }).code === ErrorCode.ContentModified) return 'outdated';
    throw error;
  }
}
