// Completion, and the details of one item.
import type * as lsp from 'vscode-languageserver-protocol';
import { type NewImport, statementFor } from '../../python/edit/imports/statements.js';
import { indentationAt } from '../../python/edit/text.js';
import { type Candidate, Tier } from '../../python/ide/completion/candidate.js';
import { completionsAt, describeCandidate } from '../../python/ide/completion/completion.js';
import { describeImport } from '../../python/ide/completion/imports.js';
import type { File } from '../../python/ide/file.js';
import type { Span } from '../../python/syntax/tree.js';
import { endsWithin } from '../../runtime/transport/scheduling.js';
import { rangeOf, textEditOf } from '../ranges.js';
import type { Token } from '../scheduler.js';
import type { Indexes } from './indexes.js';
import { checkVersion } from './parts.js';
import { fileOf, type Service } from './service.js';

/** What an item must bring back to be resolved. */
interface ItemData {
  readonly uri: string;
  /** Where its word begins. */
  readonly start: number;
  readonly import?: NewImport | undefined;
}

/** LSP's number for each kind, and where that came late to the protocol, one that every client knows. */
const KINDS: Record<Candidate['kind'], readonly [lsp.CompletionItemKind, lsp.CompletionItemKind?]> = {
  method: [2],
  function: [3],
  attribute: [5],
  variable: [6],
  parameter: [6],
  class: [7],
  typeAlias: [7],
  module: [9],
  property: [10],
  value: [12],
  enum: [13],
  keyword: [14],
  enumMember: [20, 12],
  constant: [21, 6],
  typeParameter: [25, 6],
};
const SNIPPET = 2;
const TRIGGERED_BY_CHARACTER = 2;
const INDEX_PATIENCE_MS = 2000;
const INDEX_POLL_MS = 100;

export async function completion(
  service: Service,
  params: lsp.CompletionParams,
  token: Token,
  indexes: Indexes,
): Promise<lsp.CompletionList> {
  const { uri } = params.textDocument;
  const version = service.versionOf(uri);
  const mayImport = service.setting('autoImportCompletions') !== false;
  // A bracket or a quote opens the list only where it has keys or values to offer.
  const isUnasked = params.context?.triggerKind === TRIGGERED_BY_CHARACTER && params.context.triggerCharacter !== '.';
  const complete = async (): Promise<{ list: lsp.CompletionList; indexing: Promise<void> | undefined }> =>
    service.atCursor(token, params, (file, offset, { project }) => {
      const entry = mayImport ? indexes.of(project) : undefined;
      const { span, candidates, takesImports } = completionsAt(file, offset, entry?.index);
      const offered = isUnasked ? candidates.filter(({ tier }) => tier === Tier.Expected) : candidates;
      const items = offered.map((candidate, rank) => ({
        ...itemFor(service, file, candidate, span),
        sortText: String(rank).padStart(5, '0'),
        data: { uri, start: span.start, import: candidate.import } satisfies ItemData,
      }));
      const isIncomplete = takesImports && mayImport && !isUnasked;
      const typed = file.module.file.text.slice(span.start, span.end);
      const isFruitless = isIncomplete && !candidates.some(({ label }) => label.startsWith(typed));
      return { list: { isIncomplete, items }, indexing: isFruitless ? entry?.building : undefined };
    });

  // While the index is being built, a word that begins no known name is worth a wait. Some clients never ask twice.
  for (const deadline = performance.now() + INDEX_PATIENCE_MS; ; ) {
    const { list, indexing } = await complete();
    if (!indexing || performance.now() > deadline) return list;
    await endsWithin(INDEX_POLL_MS, indexing);
    checkVersion(service, uri, version);
  }
}

export async function resolveCompletion(
  service: Service,
  item: lsp.CompletionItem,
  token: Token,
): Promise<lsp.CompletionItem> {
  const data: Partial<ItemData> = item.data ?? {};
  const { uri, start } = data;
  if (typeof uri !== 'string' || typeof start !== 'number') return item;
  const description = await service.session.run(token, service.session.uris.pathOf(uri), (analysis) =>
    data.import
      ? describeImport(fileOf(analysis), data.import)
      : describeCandidate(fileOf(analysis), start, item.label),
  );
  if (!description) return item;
  const text = await service.documenter.textOf(uri, description.documentation);
  const formats = service.client.textDocument?.completion?.completionItem?.documentationFormat;
  const documentation = text && formats ? service.documenter.render(text, formats) : text;
  const detail = data.import ? `${statementFor(data.import)}\n${description.header}` : description.header;
  return { ...item, detail, documentation };
}

function itemFor(service: Service, { module }: File, candidate: Candidate, word: Span): lsp.CompletionItem {
  const abilities = service.client.textDocument?.completion;
  const { label, text = label, span = word, sideEdit } = candidate;
  const [exact, plain = exact] = KINDS[candidate.kind];
  const item: lsp.CompletionItem = {
    label,
    kind: abilities?.completionItemKind?.valueSet?.includes(exact) ? exact : plain,
  };
  const snippet =
    abilities?.completionItem?.snippetSupport && candidate.placeholder
      ? snippetFor(candidate, indentationAt(module.file, word.start))
      : undefined;
  // Clients differ on where a word begins, so anything but a plain name says what it replaces.
  if (snippet || text !== label || span !== word || /\W/.test(label))
    item.textEdit = { range: rangeOf(module, span), newText: snippet ?? text };
  if (snippet) item.insertTextFormat = SNIPPET;
  if (sideEdit) item.additionalTextEdits = [textEditOf(module, sideEdit)];
  if (candidate.isObserved) item.detail = 'observed';
  if (candidate.isObserved && abilities?.completionItem?.labelDetailsSupport)
    item.labelDetails = { description: 'observed' };
  if (candidate.import) item.detail = statementFor(candidate.import);
  if (candidate.import && abilities?.completionItem?.labelDetailsSupport)
    item.labelDetails = { description: candidate.import.module };
  return item;
}

function snippetFor({ text = '', placeholder }: Candidate, margin: string): string {
  const escaped = (part: string): string => part.replace(/[$}\\]/g, '\\$&');
  // Clients indent the later lines of a snippet as its first is, so the margin is left to them.
  const head = text.slice(0, placeholder?.start).replace(`\n${margin}`, '\n');
  return `${escaped(head)}\${0:${escaped(text.slice(placeholder?.start, placeholder?.end))}}`;
}
