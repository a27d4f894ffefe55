// Completion for names in any script, with each item's signature and docstring, and an Enter that can end a line.
import {
  acceptCompletion,
  autocompletion,
  type Completion,
  CompletionContext,
  type CompletionResult,
  completionKeymap,
  currentCompletions,
  selectedCompletionIndex,
} from '@codemirror/autocomplete';
import { LSPClient, LSPPlugin, serverCompletionSource } from '@codemirror/lsp-client';
import { type EditorState, type Extension, Prec } from '@codemirror/state';
import { type EditorView, keymap } from '@codemirror/view';
import type { CompletionItem, CompletionList } from 'vscode-languageserver-protocol';
import { codeBlock } from '../../src/python/ide/markdown.js';
import { element } from '../dom.js';

/** The server wants an item back as it sent it, and CodeMirror's options keep only a part of it. */
export class CompletingClient extends LSPClient {
  lastCompletions: Promise<CompletionList | null> | undefined;

  override request<Params, Result>(method: string, params: Params): Promise<Result> {
    const answer = super.request<Params, Result>(method, params);
    if (method === 'textDocument/completion') this.lastCompletions = answer as Promise<CompletionList | null>;
    return answer;
  }
}

interface Option extends Completion {
  readonly addsImport?: boolean;
}

const NAME_PARTS = /^\p{ID_Continue}*$/u;
const MAX_NAME_LENGTH = 100;

export const completion: Extension = [
  autocompletion({ override: [complete], defaultKeymap: false }),
  Prec.highest(
    keymap.of(
      completionKeymap.map((binding) => (binding.key === 'Enter' ? { ...binding, run: acceptIfMeant } : binding)),
    ),
  ),
];

/** The list opens by itself, so Enter takes its first choice only if that just finishes the word. Tab always does. */
function acceptIfMeant(view: EditorView): boolean {
  const options: readonly Option[] = currentCompletions(view.state);
  const [first] = options;
  if (!first || selectedCompletionIndex(view.state)) return acceptCompletion(view);
  const word = wordBefore(view.state, view.state.selection.main.head);
  const isFinished = options.some(({ label }) => label === word);
  const finishes = first.label.toLowerCase().startsWith(word.toLowerCase());
  return !isFinished && finishes && !first.addsImport && acceptCompletion(view);
}

function wordBefore(state: EditorState, offset: number): string {
  return /\p{ID_Continue}*$/u.exec(state.sliceDoc(Math.max(0, offset - MAX_NAME_LENGTH), offset))![0];
}

async function complete(context: CompletionContext): Promise<CompletionResult | null> {
  const { state, pos, view } = context;
  const plugin = LSPPlugin.get(view!)!;
  // The client asks by itself only after an ASCII letter, and not after `grö` or `utf8`.
  const isUnnoticed = /^[\p{ID_Start}_].*[^A-Za-z_]$|^(?![A-Za-z])\p{ID_Start}$/u.test(wordBefore(state, pos));
  const asked = serverCompletionSource(isUnnoticed ? new CompletionContext(state, pos, true, view) : context);
  const list = (plugin.client as CompletingClient).lastCompletions;
  const result = await asked;
  const items = result && (await list)?.items;
  if (!items) return result;
  const options = result.options.map(
    (option, index): Option => ({
      ...option,
      addsImport: items[index]!.additionalTextEdits !== undefined,
      info: () => describe(plugin, items[index]!),
    }),
  );
  const { validFor } = result;
  return validFor instanceof RegExp
    ? { ...result, options, validFor: (text) => NAME_PARTS.test(text) || validFor.test(text) }
    : { ...result, options };
}

async function describe(plugin: LSPPlugin, item: CompletionItem): Promise<HTMLElement | null> {
  const resolved: CompletionItem | null = await plugin.client.request('completionItem/resolve', item);
  if (!resolved?.detail) return null;
  const { detail, documentation } = resolved;
  const header = plugin.docToHTML({ kind: 'markdown', value: codeBlock(detail) });
  // `docToHTML` sanitizes what it makes.
  const innerHTML = documentation ? `${header}<hr>${plugin.docToHTML(documentation)}` : header;
  return Object.assign(element('div', 'cm-lsp-documentation'), { innerHTML });
}
