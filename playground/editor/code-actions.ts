// The server's fixes and rewrites for the place of the cursor, in a menu.
import { type Extension, StateEffect, StateField } from '@codemirror/state';
import { type EditorView, keymap, showTooltip, type Tooltip } from '@codemirror/view';
import type { CodeAction, CodeActionParams, Diagnostic } from 'vscode-languageserver-protocol';
import { button, byId, element, labelled } from '../dom.js';
import { notify } from '../notice.js';
import type { Files, OpenFile } from './files.js';
import { rangeOf } from './positions.js';
import { applyWorkspaceEdit } from './workspace-edit.js';

const setMenu = StateEffect.define<Tooltip | null>();

const menu = StateField.define<Tooltip | null>({
  create: () => null,
  update(shown, { effects, docChanged, selection }) {
    const effect = effects.find((it) => it.is(setMenu));
    return effect ? effect.value : docChanged || selection ? null : shown;
  },
  provide: (field) => showTooltip.from(field),
});

const STEPS: Readonly<Record<string, number>> = { ArrowDown: 1, ArrowUp: -1 };

export class CodeActions {
  readonly extension: Extension = [menu, keymap.of([{ key: 'Mod-.', run: () => this.#offer(), preventDefault: true }])];

  constructor(
    private readonly files: Files,
    private readonly problems: { of(file: OpenFile): readonly Diagnostic[] },
  ) {
    byId('actions').onclick = () => this.#offer();
  }

  #offer(): true {
    const { files } = this;
    const { active: file, edits } = files;
    const { view } = file!;
    view.focus();
    this.#ask(file!).then(
      (actions) => {
        if (edits !== files.edits || file !== files.active) return;
        if (actions.length === 0) notify('There is nothing to fix or rewrite here.');
        else showMenu(view, actions, (action) => this.#apply(action, edits));
      },
      (error) => notify(`The type server failed: ${error.message}`),
    );
    return true;
  }

  async #ask(file: OpenFile): Promise<CodeAction[]> {
    if (file.isReadOnly) return [];
    const { client } = this.files;
    const range = rangeOf(file.view.state.doc, file.view.state.selection.main);
    // All of the line's problems, since a finger cannot well put the cursor on one.
    const diagnostics = this.problems
      .of(file)
      .filter(({ range: { start, end } }) => start.line <= range.end.line && range.start.line <= end.line);
    client.sync();
    const params = { textDocument: { uri: file.uri }, range, context: { diagnostics } };
    return (await client.request<CodeActionParams, CodeAction[] | null>('textDocument/codeAction', params)) ?? [];
  }

  #apply({ edit = {} }: CodeAction, editsWhenAsked: number): void {
    try {
      if (editsWhenAsked === this.files.edits) applyWorkspaceEdit(this.files, edit);
      else notify('Nothing was done, since the code changed meanwhile.');
    } catch (error) {
      notify((error as Error).message);
    }
  }
}

function showMenu(view: EditorView, actions: readonly CodeAction[], apply: (action: CodeAction) => void): void {
  const items = actions.map((action) => {
    const choose = (): void => {
      view.focus();
      apply(action);
    };
    return Object.assign(button('', choose, action.title), { role: 'menuitem' });
  });
  const dom = Object.assign(labelled(element('div', 'code-actions', ...items), 'Code actions'), { role: 'menu' });
  // Safari gives no focus to a button that is clicked, so the menu would close before the click.
  dom.onmousedown = (event) => event.preventDefault();
  dom.onkeydown = (event) => {
    const step = STEPS[event.key];
    if (step) items.at((items.indexOf(event.target as (typeof items)[number]) + step) % items.length)!.focus();
    else if (event.key === 'Escape') view.focus();
    else return;
    event.preventDefault();
  };
  dom.addEventListener('focusout', ({ relatedTarget }) => {
    // It may come in the middle of an update of the editor's.
    if (!dom.contains(relatedTarget as Node)) queueMicrotask(() => view.dispatch({ effects: setMenu.of(null) }));
  });
  const pos = view.state.selection.main.head;
  view.dispatch({ effects: setMenu.of({ pos, create: () => ({ dom }) }), scrollIntoView: true });
  items[0]!.focus({ preventScroll: true });
}
