// Colours names by what they refer to, which only the server knows.
import type { LSPClient } from '@codemirror/lsp-client';
import type { SemanticTokens } from 'vscode-languageserver-protocol';
import { type Mark, nameMarks } from './editor.js';
import type { OpenFile } from './files.js';
import { offsetOf } from './positions.js';

const CLASSES = new Map([
  ...['class', 'enum', 'type', 'typeParameter', 'interface'].map((kind) => [kind, 'type-name'] as const),
  ...['function', 'method', 'decorator'].map((kind) => [kind, 'function-name'] as const),
  ['enumMember', 'constant'],
]);
const NUMBERS_A_TOKEN = 5;

export async function colourNames(client: LSPClient, { uri, view }: OpenFile, isCurrent: () => boolean): Promise<void> {
  const kinds = client.serverCapabilities?.semanticTokensProvider?.legend.tokenTypes;
  if (!kinds) return;
  const tokens: SemanticTokens | null = await client.request('textDocument/semanticTokens/full', {
    textDocument: { uri },
  });
  if (!tokens || !isCurrent()) return;

  const marks: Mark[] = [];
  const position = { line: 0, character: 0 };
  for (let index = 0; index < tokens.data.length; index += NUMBERS_A_TOKEN) {
    const [lines = 0, characters = 0, length = 0, kind = 0] = tokens.data.slice(index, index + NUMBERS_A_TOKEN);
    position.line += lines;
    position.character = characters + (lines === 0 ? position.character : 0);
    const from = offsetOf(view.state.doc, position);
    const style = CLASSES.get(kinds[kind]!);
    if (style) marks.push({ from, to: from + length, class: style });
  }
  nameMarks.show(view, marks);
}
