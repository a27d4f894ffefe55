// The open files, each with an editor of its own: the project's, and at most one stub that was jumped into.
import { type LSPClient, LSPPlugin, Workspace, type WorkspaceFile } from '@codemirror/lsp-client';
import { EditorState } from '@codemirror/state';
import { EditorView, type ViewUpdate } from '@codemirror/view';
import type { Node } from '../src/tsp/protocol.js';
import { byId, element } from './dom.js';
import { editorExtensions } from './editor.js';
import { spanOf } from './positions.js';
import { ROOT_URI, type SourceFile, uriOf } from './project.js';

export interface OpenFile extends WorkspaceFile {
  readonly name: string;
  readonly isReadOnly: boolean;
  readonly view: EditorView;
}

/** `text` is any change to the project's files or their content. `focus` is a move of the cursor, or to another file. */
export type FilesChange = 'text' | 'focus';

export class Files extends Workspace {
  files: OpenFile[] = [];
  active: OpenFile | undefined;

  constructor(
    client: LSPClient,
    private readonly onChange: (change: FilesChange) => void,
  ) {
    super(client);
  }

  get own(): OpenFile[] {
    return this.files.filter((file) => !file.isReadOnly);
  }

  add({ name, text }: SourceFile): OpenFile {
    const file = this.#open(uriOf(name), text);
    this.onChange('text');
    return file;
  }

  remove(file: OpenFile): void {
    const index = this.files.indexOf(file);
    this.files = this.files.filter((other) => other !== file);
    file.view.dom.parentElement!.remove();
    file.view.destroy();
    if (file === this.active) this.show(this.files[Math.max(0, index - 1)]);
    this.onChange(file.isReadOnly ? 'focus' : 'text');
  }

  show(file: OpenFile | undefined): void {
    this.active = file;
    for (const { view } of this.files) view.dom.parentElement!.hidden = view !== file?.view;
    this.onChange('focus');
  }

  async reveal({ uri, range }: Node): Promise<void> {
    const view = await this.displayFile(uri);
    if (!view) return;
    const { from } = spanOf(view.state.doc, range);
    view.dispatch({ selection: { anchor: from }, userEvent: 'select.definition' });
  }

  override async displayFile(uri: string): Promise<EditorView | null> {
    const file = this.files.find((open) => open.uri === uri) ?? (await this.#openStub(uri));
    if (!file) return null;
    this.show(file);
    file.view.focus();
    return file.view;
  }

  syncFiles(): ReturnType<Workspace['syncFiles']> {
    return this.files.flatMap((file) => {
      const plugin = LSPPlugin.get(file.view);
      if (!plugin || plugin.unsyncedChanges.empty) return [];
      const update = { file, prevDoc: file.doc, changes: plugin.unsyncedChanges };
      file.doc = file.view.state.doc;
      file.version++;
      plugin.clear();
      return update;
    });
  }

  openFile(uri: string, languageId: string, view: EditorView): void {
    const isReadOnly = isOutside(uri);
    const name = decodeURIComponent(uri.slice(isReadOnly ? uri.lastIndexOf('/') + 1 : ROOT_URI.length + 1));
    const { doc } = view.state;
    const file = { uri, name, isReadOnly, languageId, version: 0, doc, view, getView: () => view };
    this.files = [...this.files, file];
    // The server has the stubs already, and would check one that was opened.
    if (!isReadOnly) this.client.didOpen(file);
  }

  closeFile(uri: string): void {
    if (!isOutside(uri)) this.client.didClose(uri);
  }

  override connected(): void {
    for (const file of this.own) this.client.didOpen(file);
  }

  async #openStub(uri: string): Promise<OpenFile | undefined> {
    const text = await this.client.request<object, string | null>('memoryFiles/read', { path: uri });
    if (text === null) return undefined;
    for (const file of this.files) if (file.isReadOnly) this.remove(file);
    return this.#open(uri, text);
  }

  #open(uri: string, doc: string): OpenFile {
    const parent = Object.assign(element('div', 'editor'), { hidden: true });
    byId('editors').append(parent);
    const extensions = [
      this.client.plugin(uri, 'python'),
      editorExtensions(uri.slice(uri.lastIndexOf('/') + 1)),
      EditorState.readOnly.of(isOutside(uri)),
      EditorView.updateListener.of((update) => this.#hear(update)),
      centreOnJumps,
    ];
    // The client's plugin calls `openFile` as the editor is made.
    const view = new EditorView({ parent, doc, extensions });
    return this.files.find((file) => file.view === view)!;
  }

  #hear({ docChanged, selectionSet }: ViewUpdate): void {
    if (docChanged) this.onChange('text');
    else if (selectionSet) this.onChange('focus');
  }
}

function isOutside(uri: string): boolean {
  return !uri.startsWith(`${ROOT_URI}/`);
}

const centreOnJumps = EditorState.transactionExtender.of((transaction) =>
  transaction.isUserEvent('select.definition')
    ? { effects: EditorView.scrollIntoView(transaction.newSelection.main.head, { y: 'center' }) }
    : null,
);
