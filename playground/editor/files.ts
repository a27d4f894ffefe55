// The open files, each with an editor of its own: the project's, and at most one of a library that was jumped into.
import { type LSPClient, LSPPlugin, Workspace, type WorkspaceFile } from '@codemirror/lsp-client';
import { type ChangeSpec, Compartment, EditorState, type Extension, type Text, Transaction } from '@codemirror/state';
import { EditorView, type ViewUpdate } from '@codemirror/view';
import { byId, element } from '../dom.js';
import { freeName, nameOf, ROOT_URI, uriOf } from '../projects/file-names.js';
import type { Project, SourceFile } from '../projects/project.js';
import { editorExtensions } from './editor.js';

/** `text` is any change to the project's files or their content. `focus` is a move of the cursor, or to another file. */
export type FilesChange = 'text' | 'focus';

/** The part of an editor that knows its file's name. */
const identity = new Compartment();

export class OpenFile implements WorkspaceFile {
  readonly languageId = 'python';
  readonly holder = Object.assign(element('div', 'editor'), { hidden: true });
  readonly view: EditorView;
  version = 0;
  /** What the server was last sent. */
  doc: Text;

  constructor(
    private readonly client: LSPClient,
    public uri: string,
    doc: string,
    behaviour: Extension,
  ) {
    const extensions = [identity.of(this.#identity()), behaviour, EditorState.readOnly.of(this.isReadOnly)];
    this.view = new EditorView({ parent: this.holder, root: document, doc, extensions });
    this.doc = this.view.state.doc;
  }

  get name(): string {
    return nameOf(this.uri);
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  get isReadOnly(): boolean {
    return !this.uri.startsWith(`${ROOT_URI}/`);
  }

  getView(): EditorView {
    return this.view;
  }

  /** The editor stays, with its history. To the server it is a new document, of which nothing has been sent. */
  reopenAs(name: string): void {
    this.uri = uriOf(name);
    this.view.dispatch({ effects: identity.reconfigure(this.#identity()) });
    this.doc = this.view.state.doc;
    this.version++;
  }

  #identity(): Extension {
    return [this.client.plugin(this.uri, 'python'), EditorView.contentAttributes.of({ 'aria-label': this.name })];
  }
}

export class Files extends Workspace {
  files: OpenFile[] = [];
  active: OpenFile | undefined;
  /** What other parts of the page add to each editor. */
  extensions: Extension = [];
  /** Rises with each change of text. */
  edits = 0;

  constructor(
    client: LSPClient,
    private readonly listener: (change: FilesChange) => void,
  ) {
    super(client);
  }

  get own(): OpenFile[] {
    return this.files.filter((file) => !file.isReadOnly);
  }

  get names(): string[] {
    return this.own.map(({ name }) => name);
  }

  load({ files, active, cursor }: Project): void {
    for (const file of this.files) {
      this.remove(file);
      file.view.destroy();
    }
    const front = files.map((file) => this.#add(file)).find(({ name }) => name === active)!;
    this.show(front);
    const anchor = Math.min(cursor, front.doc.length);
    front.view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { x: 'end' }) });
  }

  /** Takes over what another tab has made of these files. This tab's undo passes over that. */
  follow(sources: readonly SourceFile[]): void {
    const gone = this.own.filter((file) => !sources.some(({ name }) => name === file.name));
    for (const [index, source] of sources.entries()) {
      const file = this.own.find(({ name }) => name === source.name);
      const renamed = gone.findIndex(({ text }) => text === source.text);
      if (!file && renamed >= 0) this.rename(gone.splice(renamed, 1)[0]!, source.name);
      else if (!file) this.#add(source, index);
      else if (file.text !== source.text) {
        const changes = changeBetween(file.text, source.text);
        file.view.dispatch({ changes, annotations: Transaction.addToHistory.of(false) });
      }
    }
    for (const file of gone) this.remove(file);
  }

  addInFront({ name, text }: SourceFile): void {
    this.#insertInFront(this.#create(uriOf(name), text), this.files.length);
  }

  /** Its editor lives on, for `restore`. */
  remove(file: OpenFile): void {
    const index = this.files.indexOf(file);
    this.files = this.files.filter((other) => other !== file);
    file.holder.remove();
    if (!file.isReadOnly) this.client.didClose(file.uri);
    if (file === this.active) this.show(this.files[Math.max(0, index - 1)]);
    this.#tell(file.isReadOnly ? 'focus' : 'text');
  }

  /** Under another name, if its own has been taken since. */
  restore(file: OpenFile, index: number): void {
    file.reopenAs(freeName(file.name, this.names));
    this.#insertInFront(file, index);
  }

  rename(file: OpenFile, wanted: string): void {
    const others = this.names.filter((name) => name !== file.name);
    const isOpen = this.files.includes(file);
    if (isOpen) this.client.didClose(file.uri);
    file.reopenAs(isOpen ? freeName(wanted, others) : wanted);
    if (isOpen) this.client.didOpen(file);
    this.#tell('text');
  }

  show(file: OpenFile | undefined): void {
    this.active = file;
    for (const other of this.files) other.holder.hidden = other !== file;
    this.#tell('focus');
  }

  focus(file: OpenFile): void {
    this.show(file);
    file.view.focus();
  }

  override getFile(uri: string): OpenFile | null {
    return this.files.find((file) => file.uri === uri) ?? null;
  }

  override async displayFile(uri: string): Promise<EditorView | null> {
    const file = this.getFile(uri) ?? (await this.#openLibraryFile(uri));
    if (file) this.focus(file);
    return file?.view ?? null;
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

  // The client calls these as editors come and go, but here a file's life is not its editor's.
  openFile(): void {}
  closeFile(): void {}

  override connected(): void {
    for (const file of this.own) this.client.didOpen(file);
  }

  async #openLibraryFile(uri: string): Promise<OpenFile | undefined> {
    const text = await this.client.request<object, string | null>('memoryFiles/read', { path: uri });
    if (text === null) return undefined;
    for (const file of this.files.filter(({ isReadOnly }) => isReadOnly)) {
      this.remove(file);
      file.view.destroy();
    }
    return this.#insert(this.#create(uri, text), this.files.length);
  }

  #add({ name, text }: SourceFile, index = this.files.length): OpenFile {
    return this.#insert(this.#create(uriOf(name), text), index);
  }

  #insertInFront(file: OpenFile, index: number): void {
    // First, so that the project is stored with this file in front.
    this.active = file;
    this.focus(this.#insert(file, index));
  }

  #create(uri: string, text: string): OpenFile {
    const listener = EditorView.updateListener.of((update) => this.#hear(update));
    return new OpenFile(this.client, uri, text, [this.extensions, editorExtensions, listener]);
  }

  #insert(file: OpenFile, index: number): OpenFile {
    this.files = this.files.toSpliced(index, 0, file);
    byId('editors').append(file.holder);
    // The server has a library's files already, and would check one that was opened.
    if (!file.isReadOnly) this.client.didOpen(file);
    this.#tell(file.isReadOnly ? 'focus' : 'text');
    return file;
  }

  #hear({ docChanged, selectionSet }: ViewUpdate): void {
    if (docChanged) this.#tell('text');
    else if (selectionSet) this.#tell('focus');
  }

  #tell(change: FilesChange): void {
    if (change === 'text') this.edits++;
    this.listener(change);
  }
}

/** One that leaves their common start and end alone, and so the cursor too. */
function changeBetween(before: string, after: string): ChangeSpec {
  const shorter = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < shorter && before[start] === after[start]) start++;
  while (end < shorter - start && before.at(-1 - end) === after.at(-1 - end)) end++;
  return { from: start, to: before.length - end, insert: after.slice(start, after.length - end) };
}
