// Completion with each item's signature and docstring, which CodeMirror's client does not ask for by itself.
import { autocompletion, type CompletionContext, type CompletionResult } from '@codemirror/autocomplete';
import { LSPClient, LSPPlugin, serverCompletionSource } from '@codemirror/lsp-client';
import type { Extension } from '@codemirror/state';
import type { CompletionItem, CompletionList } from 'vscode-languageserver-protocol';
import { codeBlock } from '../src/python/ide/markdown.js';
import { element } from './dom.js';

/** The server wants an item back as it sent it, and CodeMirror's options keep only a part of it. */
export class CompletingClient extends LSPClient {
  lastCompletions: Promise<CompletionList | null> | undefined;

  override request<Params, Result>(method: string, params: Params): Promise<Result> {
    const answer = super.request<Params, Result>(method, params);
    if (method === 'textDocument/completion') this.lastCompletions = answer as Promise<CompletionList | null>;
    return answer;
  }
}

export const completion: Extension = autocompletion({ override: [complete] });

async function complete(context: CompletionContext): Promise<CompletionResult | null> {
  const plugin = LSPPlugin.get(context.view!)!;
  const asked = serverCompletionSource(context);
  const list = (plugin.client as CompletingClient).lastCompletions;
  const result = await asked;
  const items = result && (await list)?.items;
  if (!items) return result;
  const options = result.options.map((option, index) => ({ ...option, info: () => describe(plugin, items[index]!) }));
  return { ...result, options };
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
