// Diagnostics: underlined in the editors, and listed below them.
import { setDiagnostics } from '@codemirror/lint';
import { LSPPlugin } from '@codemirror/lsp-client';
import type { Diagnostic, PublishDiagnosticsParams } from 'vscode-languageserver-protocol';
import { button, byId, element } from '../dom.js';
import type { Files, OpenFile } from '../editor/files.js';
import type { Navigation } from '../editor/navigation.js';
import { describePosition, spanOf } from '../editor/positions.js';
import { nameOf } from '../projects/file-names.js';

const SEVERITIES = { 1: 'error', 2: 'warning', 3: 'info', 4: 'hint' } as const;
const LISTED_AT_ONCE = 200;

export class Problems {
  readonly #reports = new WeakMap<OpenFile, readonly Diagnostic[]>();
  #mostListed = LISTED_AT_ONCE;

  constructor(
    private readonly files: Files,
    private readonly navigation: Navigation,
  ) {}

  of(file: OpenFile): readonly Diagnostic[] {
    return this.#reports.get(file) ?? [];
  }

  receive({ uri, version, diagnostics }: PublishDiagnosticsParams): void {
    const file = this.files.own.find((own) => own.name === nameOf(uri) && own.version === version);
    if (!file) return;
    this.#reports.set(file, diagnostics);
    underline(file, diagnostics);
    this.list();
  }

  list(): void {
    const { files } = this;
    const problems = files.own.flatMap((file) =>
      this.of(file)
        .filter((item) => severityOf(item) !== 'hint')
        .map((item) => ({ file, item })),
    );
    const list = byId('problems');
    const { offsetHeight } = list;
    if (problems.length <= LISTED_AT_ONCE) this.#mostListed = LISTED_AT_ONCE;
    const rows = problems.slice(0, this.#mostListed).map(({ file, item }) => row(this.navigation, file, item));
    list.replaceChildren(...rows, ...(problems.length > rows.length ? [this.#moreRow(problems.length)] : []));
    if (files.active) uncoverCursor(files.active, list.offsetHeight - offsetHeight);
    const count = problems.filter(({ item }) => severityOf(item) !== 'info').length;
    const isKnown = count > 0 || files.own.every((file) => this.#reports.has(file));
    byId('problem-count').textContent = isKnown ? `${count || 'No'} ${count === 1 ? 'problem' : 'problems'}` : '';
  }

  #moreRow(total: number): HTMLElement {
    const listed = this.#mostListed;
    const showMore = (): void => {
      this.#mostListed += LISTED_AT_ONCE;
      this.list();
      byId('problems').children[listed]!.querySelector('button')!.focus();
    };
    return element('li', 'more', button('', showMore, `These are the first ${listed} of ${total}. Show more`));
  }
}

/** The list grows at the editor's expense, and must not come to hide the line that is being typed. */
function uncoverCursor({ view }: OpenFile, growth: number): void {
  if (growth <= 0 || !view.hasFocus) return;
  const { scrollDOM } = view;
  const line = view.lineBlockAt(view.state.selection.main.head);
  const hidden = view.documentTop + line.bottom - scrollDOM.getBoundingClientRect().bottom;
  if (hidden > -line.height && hidden < growth + line.height) scrollDOM.scrollTop += hidden + line.height;
}

/** The report is about the text that was last sent, and more may have been typed since. */
function underline({ view, doc }: OpenFile, items: readonly Diagnostic[]): void {
  const { unsyncedChanges } = LSPPlugin.get(view)!;
  const diagnostics = items.map((item) => {
    const { from, to } = spanOf(doc, item.range);
    return {
      from: unsyncedChanges.mapPos(from),
      to: unsyncedChanges.mapPos(to),
      severity: severityOf(item),
      message: textOf(item),
      source: item.code?.toString(),
    };
  });
  view.dispatch(setDiagnostics(view.state, diagnostics));
}

function row(navigation: Navigation, { uri, name }: OpenFile, item: Diagnostic): HTMLElement {
  const reveal = (): void => void navigation.reveal({ uri, range: item.range });
  const message = element('span', 'message', textOf(item).split('\n', 1)[0]);
  const place = element('span', 'place', `${name}:${describePosition(item.range.start)}`);
  const icon = Object.assign(element('span', 'dot'), { role: 'img', ariaLabel: severityOf(item) });
  return element('li', severityOf(item), button('', reveal, icon, message, place));
}

function severityOf({ severity = 1 }: Diagnostic): (typeof SEVERITIES)[keyof typeof SEVERITIES] {
  return SEVERITIES[severity];
}

function textOf({ message }: Diagnostic): string {
  return typeof message === 'string' ? message : message.value;
}
