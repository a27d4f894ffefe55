// Why the expression at the cursor has its type: a list of the evidence, each line of which leads to its place.
import { Range, Uri, window, workspace } from 'vscode';
import type { Server } from './server.js';

export async function explainType(server: Server): Promise<void> {
  const editor = window.activeTextEditor;
  const result = editor && (await server.typesAt(editor.document.uri, editor.selection));
  if (!result) return void window.showInformationMessage(`Typewell's language server is ${server.state}.`);
  const { types, computed, observed, declared, evidence = [] } = result;
  if (computed === undefined) return void window.showInformationMessage('There is no expression at the cursor.');

  const items = evidence.map(({ depth, text, location: { uri, range } }) => ({
    label: '\u2003'.repeat(depth) + withoutIcons(text.replaceAll('`', '')),
    description: withoutIcons(`${workspace.asRelativePath(Uri.parse(uri))}:${range.start.line + 1}`),
    uri: Uri.parse(uri),
    selection: new Range(range.start.line, range.start.character, range.end.line, range.end.character),
  }));
  const source = declared === undefined ? 'inferred from the code' : `declared as ${types[declared]!.text}`;
  const plain = {
    label: withoutIcons(`It is ${source}, with no guess`),
    description: '',
    uri: editor.document.uri,
    selection: editor.selection,
  };
  const title = observed === undefined ? types[computed]!.text : `${types[observed]!.text} (observed)`;
  const chosen = await window.showQuickPick<(typeof items)[number]>(items.length > 0 ? items : [plain], { title });
  if (chosen) await window.showTextDocument(chosen.uri, { selection: chosen.selection });
}

/** `$(` would start an icon. */
function withoutIcons(text: string): string {
  return text.replaceAll('$(', '\\$(');
}
