// Semantic tokens: whole, in a range, and as changes to the last answer.
import type * as lsp from 'vscode-languageserver-protocol';
import { type Token as NameToken, tokensIn } from '../../python/ide/semantic-tokens.js';
import type { Token } from '../scheduler.js';
import { TOKEN_MODIFIERS, TOKEN_TYPES } from './capabilities.js';
import { inParts } from './parts.js';
import type { Service } from './service.js';

type Row = readonly [line: number, character: number, length: number, type: number, modifiers: number];

interface Sent {
  readonly resultId: string;
  readonly data: readonly number[];
  /** Then columns are the same in every encoding. The host converts whole answers, but cannot convert edits. */
  readonly isAscii: boolean;
}

const TYPES: Partial<Record<NameToken['kind'], (typeof TOKEN_TYPES)[number]>> = {
  module: 'namespace',
  attribute: 'property',
  constant: 'variable',
  typeAlias: 'type',
};

export class SemanticTokens {
  readonly #service: Service;
  readonly #sent = new Map<string, Sent>();
  #answers = 0;

  constructor(service: Service) {
    this.#service = service;
    service.features.lsp.onDidCloseTextDocument(({ textDocument }) => void this.#sent.delete(textDocument.uri));
  }

  async full({ textDocument: { uri } }: lsp.SemanticTokensParams, token: Token): Promise<lsp.SemanticTokens> {
    const text = this.#service.features.workspace.getTextDocumentSync(uri)?.getText();
    const data = await this.#encoded(uri, undefined, token);
    const resultId = String(++this.#answers);
    if (text !== undefined) this.#sent.set(uri, { resultId, data, isAscii: !/[^\0-\x7f]/.test(text) });
    return { resultId, data };
  }

  async delta(
    params: lsp.SemanticTokensDeltaParams,
    token: Token,
  ): Promise<lsp.SemanticTokens | lsp.SemanticTokensDelta> {
    const { uri } = params.textDocument;
    const before = this.#sent.get(uri);
    const now = await this.full(params, token);
    const isComparable = before?.resultId === params.previousResultId && before.isAscii && this.#sent.get(uri)?.isAscii;
    return isComparable ? { resultId: now.resultId, edits: editsBetween(before.data, now.data) } : now;
  }

  async range({ textDocument, range }: lsp.SemanticTokensRangeParams, token: Token): Promise<lsp.SemanticTokens> {
    return { data: await this.#encoded(textDocument.uri, range, token) };
  }

  async #encoded(uri: string, range: lsp.Range | undefined, token: Token): Promise<number[]> {
    const rows = await inParts(this.#service, token, uri, range, (file, span) =>
      tokensIn(file, span).map(({ start, end, kind, modifiers }): Row => {
        const { line, character } = file.module.file.lines.positionAt(start);
        const type = (TOKEN_TYPES as readonly string[]).indexOf(TYPES[kind] ?? kind);
        const bits = modifiers.reduce((sum, modifier) => sum | (1 << TOKEN_MODIFIERS.indexOf(modifier)), 0);
        return [line, character, end - start, type, bits];
      }),
    );
    return rows.flatMap(([line, character, ...rest], index) => {
      const [lastLine, lastCharacter] = rows[index - 1] ?? [0, 0];
      return [line - lastLine, line === lastLine ? character - lastCharacter : character, ...rest];
    });
  }
}

/** One edit, between what the two have in common at their start and at their end. */
function editsBetween(before: readonly number[], now: readonly number[]): lsp.SemanticTokensEdit[] {
  const shortest = Math.min(before.length, now.length);
  let head = 0;
  while (head < shortest && before[head] === now[head]) head++;
  let tail = 0;
  while (head + tail < shortest && before.at(-1 - tail) === now.at(-1 - tail)) tail++;
  const edit = { start: head, deleteCount: before.length - head - tail, data: now.slice(head, now.length - tail) };
  return edit.deleteCount > 0 || edit.data.length > 0 ? [edit] : [];
}
