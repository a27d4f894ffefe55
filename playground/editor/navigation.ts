// Jumps to definitions and other places, and the way back.
import { type Extension, Prec } from '@codemirror/state';
import { EditorView, keymap } from '@codemirror/view';
import type { Node } from '../../src/tsp/protocol.js';
import { byId } from '../dom.js';
import { notify } from '../notice.js';
import type { Files, OpenFile } from './files.js';
import { offsetOf, positionOf } from './positions.js';

interface Place {
  /** A library's file is opened again by its URI. */
  readonly file: OpenFile;
  offset: number;
}

export class Navigation {
  readonly extension: Extension = [
    Prec.high(
      keymap.of([
        { key: 'F12', run: () => this.#goToDefinition(), preventDefault: true },
        { key: 'Alt-ArrowLeft', mac: 'Ctrl--', run: () => this.#goBack() },
      ]),
    ),
    EditorView.domEventHandlers({ mousedown: (event, view) => this.#jumpOnModifiedClick(event, view) }),
    EditorView.updateListener.of(({ view, changes }) => {
      for (const place of this.#trail) if (place.file.view === view) place.offset = changes.mapPos(place.offset);
    }),
  ];
  readonly #back = byId<HTMLButtonElement>('back');
  /** Where each jump began. */
  #trail: readonly Place[] = [];

  constructor(private readonly files: Files) {
    byId('definition').onclick = () => this.#goToDefinition();
    this.#back.onclick = () => this.#goBack();
  }

  forget(): void {
    this.#setTrail([]);
  }

  async reveal({ uri, range }: Node): Promise<void> {
    const file = this.files.active!;
    const origin = { file, offset: file.view.state.selection.main.head };
    const view = await this.files.displayFile(uri);
    if (!view) return;
    const offset = offsetOf(view.state.doc, range.start);
    if (view !== file.view || offset !== origin.offset) this.#setTrail([...this.#trail, origin]);
    moveCursor(view, offset);
  }

  /** Closes a library's file, and returns to where the project's own code was left. */
  close(file: OpenFile): void {
    const wasInFront = file === this.files.active;
    this.files.remove(file);
    file.view.destroy();
    this.#setTrail(this.#trail.filter((place) => !place.file.isReadOnly));
    if (!wasInFront || !this.#goBack()) this.files.active!.view.focus();
  }

  #goToDefinition(): true {
    const { client, active, edits } = this.files;
    const { uri, view } = active!;
    const position = positionOf(view.state.doc, view.state.selection.main.head);
    view.focus();
    client.sync();
    client.request<object, Node | Node[] | null>('textDocument/definition', { textDocument: { uri }, position }).then(
      async (answer) => {
        const [first] = [answer ?? []].flat();
        if (edits !== this.files.edits) return;
        if (first) await this.reveal(first);
        else notify('There is no definition to go to from here.');
      },
      (error) => notify(`The type server failed: ${error.message}`),
    );
    return true;
  }

  #goBack(): boolean {
    const trail = this.#trail.filter(({ file }) => file.isReadOnly || this.files.files.includes(file));
    const place = trail.pop();
    this.#setTrail(trail);
    if (place) void this.files.displayFile(place.file.uri).then((view) => view && moveCursor(view, place.offset));
    return place !== undefined;
  }

  #jumpOnModifiedClick(event: MouseEvent, view: EditorView): boolean {
    const anchor = event.button === 0 && (event.ctrlKey || event.metaKey) ? view.posAtCoords(event) : null;
    if (anchor === null) return false;
    view.dispatch({ selection: { anchor } });
    return this.#goToDefinition();
  }

  #setTrail(trail: readonly Place[]): void {
    this.#trail = trail;
    this.#back.disabled = trail.length === 0;
  }
}

function moveCursor(view: EditorView, offset: number): void {
  const anchor = Math.min(offset, view.state.doc.length);
  view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: 'center' }) });
}
