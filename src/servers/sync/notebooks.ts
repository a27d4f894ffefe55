// Notebooks. Each cell of Python is a document of its own, which sees the names of the cells before it.
import type { NotebookCell, NotebookDocumentChangeEvent } from 'vscode-languageserver-protocol';
import { uriKey } from '../../runtime/documents/uri.js';
import type { Features } from '../../runtime/server-interface.js';
import type { Change } from '../changes.js';
import type { Session } from '../session.js';

const CODE_CELL = 2;

interface Notebook {
  /** All of the client's cells: its changes count those of prose too. */
  readonly cells: readonly NotebookCell[];
  /** What the session was given, by the cell's URI. */
  readonly texts: ReadonlyMap<string, string>;
}

export function followNotebooks({ lsp, workspace }: Features, session: Session): void {
  const notebooks = new Map<string, Notebook>();

  function pythonTextsOf(cells: readonly NotebookCell[]): Map<string, string> {
    const documents = cells.flatMap(
      (cell) => (cell.kind === CODE_CELL && workspace.getTextDocumentSync(cell.document)) || [],
    );
    const python = documents.filter(({ languageId }) => !languageId || /^py/i.test(languageId));
    return new Map(python.map((document) => [document.uri, document.getText()]));
  }

  /** With no cells, closes the notebook. */
  function update(notebookUri: string, cells: readonly NotebookCell[] | undefined): void {
    const before = notebooks.get(uriKey(notebookUri))?.texts ?? new Map<string, string>();
    const texts = pythonTextsOf(cells ?? []);
    if (cells) notebooks.set(uriKey(notebookUri), { cells, texts });
    else notebooks.delete(uriKey(notebookUri));

    const changed = [...new Set([...before.keys(), ...texts.keys()])].filter(
      (uri) => before.get(uri) !== texts.get(uri),
    );
    const documents = changed.map((uri): Change => ({ kind: 'document', uri, text: texts.get(uri), notebookUri }));
    session.catchUp();
    session.apply(...documents, { kind: 'notebook', uri: notebookUri, cellUris: cells && [...texts.keys()] });
  }

  lsp.onNotification('notebookDocument/didOpen', ({ notebookDocument }) => {
    update(notebookDocument.uri, notebookDocument.cells);
  });
  lsp.onNotification('notebookDocument/didChange', ({ notebookDocument, change }) => {
    const notebook = notebooks.get(uriKey(notebookDocument.uri));
    if (notebook && change.cells) update(notebookDocument.uri, cellsAfter(notebook.cells, change.cells));
  });
  lsp.onNotification('notebookDocument/didClose', ({ notebookDocument }) => update(notebookDocument.uri, undefined));
}

function cellsAfter(
  cells: readonly NotebookCell[],
  { structure, data }: NonNullable<NotebookDocumentChangeEvent['cells']>,
): NotebookCell[] {
  const { start = 0, deleteCount = 0, cells: inserted } = structure?.array ?? {};
  const revised = new Map(data?.map((cell) => [uriKey(cell.document), cell]));
  return cells
    .toSpliced(start, deleteCount, ...(inserted ?? []))
    .map((cell) => revised.get(uriKey(cell.document)) ?? cell);
}
