// Someone at an editor, with a cursor marked ‸ in one of the project's files.
import { TextDocument } from 'vscode-languageserver-textdocument';
import type { Untyped } from '../../src/runtime/protocol/methods.js';
import { dedent } from '../literate.js';
import { type EditorOptions, editorForTest, uriOf } from '../servers/editor.js';

export const CAPABLE = {
  workspace: { workspaceEdit: { documentChanges: true, resourceOperations: ['rename' as const] } },
  textDocument: {
    hover: { contentFormat: ['markdown' as const] },
    rename: { prepareSupport: true },
    documentSymbol: { hierarchicalDocumentSymbolSupport: true },
    codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: ['quickfix'] } } },
  },
};

export async function userIn(
  project: string | Record<string, string>,
  capabilities: object = CAPABLE,
  options: EditorOptions = {},
) {
  const marked = Object.entries(typeof project === 'string' ? { 'main.py': project } : project).map(([name, text]) => [
    name,
    text && dedent(text),
  ]);
  const files: Record<string, string> = Object.fromEntries(
    marked.map(([name, text]) => [name, text!.replace('‸', '')]),
  );
  const editor = await editorForTest({
    ...options,
    files,
    initializeParams: { capabilities, ...options.initializeParams },
  });
  const { client } = editor;
  const nameOf = (uri: string) => uri.replace('file:///project/', '').replace(/.*\/typeshed\//, '');
  const documentOf = (name: string) =>
    TextDocument.create(name, 'python', 0, files[name] ?? editor.session.workspace.readText(name));
  const opened = new Set<string>();
  let cursor = { textDocument: { uri: '' }, position: { line: 0, character: 0 } };

  const user = {
    editor,
    client,
    files,
    /** Replaces a file's text, and moves the cursor to its mark. */
    type(text: string, name = 'main.py') {
      const uri = uriOf(name);
      files[name] = text.replace('‸', '');
      if (opened.has(name)) client.change(uri, files[name]);
      else client.open(uri, files[name], 'python');
      opened.add(name);
      cursor = { textDocument: { uri }, position: documentOf(name).positionAt(Math.max(text.indexOf('‸'), 0)) };
      return user;
    },
    ask(method: string, params: object = {}, token?) {
      return client.request(`textDocument/${method}`, { ...cursor, ...params }, token) as Promise<Untyped>;
    },
    here: () => ({ start: cursor.position, end: cursor.position }),
    /** `main.py:3 text`, with lines counted from 1. */
    spell({ uri, range }) {
      const document = documentOf(uri.startsWith('file:///project/') ? nameOf(uri) : decodeURIComponent(uri.slice(7)));
      return `${nameOf(uri)}:${range.start.line + 1} ${document.getText(range)}`.trim();
    },
    edited: (edits, name = 'main.py') => TextDocument.applyEdits(documentOf(name), edits),
    /** The files that a workspace edit changes, as they would be. */
    applied(edit) {
      const changes =
        edit.documentChanges
          ?.filter(({ edits }) => edits)
          .map(({ textDocument, edits }) => [textDocument.uri, edits]) ?? Object.entries(edit.changes);
      return Object.fromEntries(changes.map(([uri, edits]) => [nameOf(uri), user.edited(edits, nameOf(uri))]));
    },
  };
  const [name, text] = marked.find(([, each]) => each!.includes('‸')) ?? marked[0]!;
  return user.type(text!, name);
}

export function dedented(files: Record<string, string>) {
  return Object.fromEntries(Object.entries(files).map(([name, text]) => [name, dedent(text)]));
}
