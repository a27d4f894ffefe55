// Diagnostics: underlined in the editors, and listed below them.
import { setDiagnostics } from '@codemirror/lint';
import type { Diagnostic, FullDocumentDiagnosticReport } from 'vscode-languageserver-protocol';
import { button, byId, element } from './dom.js';
import type { Files, OpenFile } from './files.js';
import { describePosition, spanOf } from './positions.js';

const SEVERITIES = { 1: 'error', 2: 'warning', 3: 'info', 4: 'hint' } as const;
const MAX_LISTED = 200;

/** An edit in one file can mend or break another, so all are asked about. */
export async function showProblems(files: Files, isCurrent: () => boolean): Promise<void> {
  const { own, client } = files;
  const ask = ({ uri }: OpenFile): Promise<FullDocumentDiagnosticReport | null> =>
    client.request('textDocument/diagnostic', { textDocument: { uri } });
  const reports = await Promise.all(own.map(ask));
  if (!isCurrent() || reports.includes(null)) return;

  const problems = own.flatMap((file, index) => {
    const { items } = reports[index]!;
    underline(file, items);
    return items.filter((item) => severityOf(item) !== 'hint').map((item) => ({ file, item }));
  });
  byId('problems').replaceChildren(...problems.slice(0, MAX_LISTED).map(({ file, item }) => row(files, file, item)));
  const count = problems.filter(({ item }) => severityOf(item) !== 'info').length;
  byId('problem-count').textContent = `${count || 'No'} ${count === 1 ? 'problem' : 'problems'}`;
}

function underline({ view }: OpenFile, items: readonly Diagnostic[]): void {
  const diagnostics = items.map((item) => ({
    ...spanOf(view.state.doc, item.range),
    severity: severityOf(item),
    message: textOf(item),
    source: item.code?.toString(),
  }));
  view.dispatch(setDiagnostics(view.state, diagnostics));
}

function row(files: Files, { uri, name }: OpenFile, item: Diagnostic): HTMLElement {
  const reveal = (): void => void files.reveal({ uri, range: item.range });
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
