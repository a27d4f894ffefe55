// The text of open documents, kept in step with the client's notifications.
import type * as lsp from 'vscode-languageserver-protocol';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { type ColumnConverter, lineText } from './encoding.js';
import { uriKey } from './uri.js';

type Change = lsp.TextDocumentContentChangeEvent;

export class DocumentStore {
  /** Set when the client does not count in UTF-16. */
  fromClientColumn: ColumnConverter | undefined;
  private readonly documents = new Map<string, TextDocument>();

  get(uri: string): TextDocument | undefined {
    return this.documents.get(uriKey(uri));
  }

  all(): TextDocument[] {
    return [...this.documents.values()];
  }

  open(item: lsp.TextDocumentItem): void {
    if (typeof item?.uri !== 'string' || typeof item.text !== 'string')
      throw new InvalidNotification('a document needs a "uri" and a "text"');
    this.documents.set(uriKey(item.uri), TextDocument.create(item.uri, item.languageId, item.version, item.text));
  }

  /** Applies all of the changes or none. Returns them as applied: in UTF-16, and inside the document. */
  change(identifier: lsp.VersionedTextDocumentIdentifier, changes: Change[]): Change[] {
    const document = this.get(uriOf(identifier));
    if (!document) throw new InvalidNotification(`${identifier.uri} is not open`);
    if (!Array.isArray(changes) || !changes.every(isChange))
      throw new InvalidNotification('each of "contentChanges" needs a "text", and a valid "range" or none');

    const applied = changes.map((change) => {
      const { range, text } = change as { range?: lsp.Range; text: string };
      const exact = range ? { range: this.clampRange(document, range), text } : { text };
      TextDocument.update(document, [exact], identifier.version);
      return range && !this.fromClientColumn ? { ...change, ...exact } : exact;
    });
    TextDocument.update(document, [], identifier.version);
    return applied;
  }

  close(identifier: lsp.TextDocumentIdentifier): void {
    this.documents.delete(uriKey(uriOf(identifier)));
  }

  /** `TextDocument.update` corrupts its line table when given a line that does not exist. */
  private clampRange(document: TextDocument, range: lsp.Range): lsp.Range {
    const offsets = [range.start, range.end].map(({ line, character }) =>
      document.offsetAt({ line, character: this.fromClientColumn?.(lineText(document, line), character) ?? character }),
    );
    return { start: document.positionAt(Math.min(...offsets)), end: document.positionAt(Math.max(...offsets)) };
  }
}

/** The client's fault, so it is logged as a warning and without a stack. */
export class InvalidNotification extends Error {}

export function uriOf(identifier: lsp.TextDocumentIdentifier | undefined): string {
  if (typeof identifier?.uri !== 'string') throw new InvalidNotification('a document needs a "uri"');
  return identifier.uri;
}

function isChange(change: { text?: unknown; range?: Partial<lsp.Range> } | null): boolean {
  if (typeof change?.text !== 'string') return false;
  return !change.range || (isPosition(change.range.start) && isPosition(change.range.end));
}

export function isPosition(value: unknown): value is lsp.Position {
  const position = value as Partial<lsp.Position> | null | undefined;
  return Number.isInteger(position?.line) && Number.isInteger(position?.character);
}
