// The outline of a document, and the search for symbols by name.
import type * as lsp from 'vscode-languageserver-protocol';
import { type Item, type OutlineItem, outlineOf, symbolsMatching } from '../../python/ide/outline.js';
import type { Kind } from '../../python/inspect/kinds.js';
import { rangeOf } from '../ranges.js';
import type { Token } from '../scheduler.js';
import { locationFor } from './navigation.js';
import { searchFiles, workspaceFiles } from './search.js';
import type { Service } from './service.js';

/** LSP's number for each kind, and where that came late to the protocol, one that every client knows. */
const SYMBOL_KINDS: Record<Kind, readonly [lsp.SymbolKind, lsp.SymbolKind?]> = {
  module: [2],
  class: [5],
  method: [6],
  property: [7],
  attribute: [8],
  enum: [10],
  function: [12],
  variable: [13],
  parameter: [13],
  constant: [14],
  enumMember: [22, 14],
  typeAlias: [26, 5],
  typeParameter: [26, 13],
};
const MOST_FOUND = 1000;

export async function documentSymbol(
  service: Service,
  { textDocument }: lsp.DocumentSymbolParams,
  token: Token,
): Promise<lsp.DocumentSymbol[] | lsp.SymbolInformation[]> {
  const abilities = service.client.textDocument?.documentSymbol;
  const known = abilities?.symbolKind?.valueSet;
  const nested = (item: OutlineItem): lsp.DocumentSymbol => ({
    ...symbolFor(item, known),
    children: item.children.map(nested),
  });
  const flat = (item: OutlineItem, containerName?: string): lsp.SymbolInformation[] => [
    {
      name: item.name,
      kind: kindFor(item.kind, known),
      location: locationFor(service, { module: item.module, span: item.extent }),
      containerName,
    },
    ...item.children.flatMap((child) => flat(child, item.name)),
  ];
  return service.inDocument(token, textDocument.uri, (file) => {
    const outline = outlineOf(file);
    return abilities?.hierarchicalDocumentSymbolSupport ? outline.map(nested) : outline.flatMap((item) => flat(item));
  });
}

/** The best matches first. */
export async function workspaceSymbol(
  service: Service,
  params: lsp.WorkspaceSymbolParams,
  token: Token,
): Promise<lsp.SymbolInformation[]> {
  const known = service.client.workspace?.symbol?.symbolKind?.valueSet;
  const paths = await service.session.whenSettled(() => workspaceFiles(service));
  const search = { title: 'Finding symbols', token, params, paths, mayMatter: (text: string) => text !== '' };
  const found = await searchFiles(service, search, (file) =>
    symbolsMatching(file, params.query.trim()).map((symbol) => ({
      quality: symbol.quality,
      information: {
        name: symbol.name,
        kind: kindFor(symbol.kind, known),
        location: locationFor(service, symbol),
        containerName: symbol.container,
      },
    })),
  );
  return found
    .sort((a, b) => a.quality - b.quality)
    .slice(0, MOST_FOUND)
    .map(({ information }) => information);
}

export function symbolFor(
  { module, name, kind, span, extent }: Item,
  known?: readonly lsp.SymbolKind[],
): lsp.DocumentSymbol {
  return { name, kind: kindFor(kind, known), range: rangeOf(module, extent), selectionRange: rangeOf(module, span) };
}

function kindFor(kind: Kind, known: readonly lsp.SymbolKind[] | undefined): lsp.SymbolKind {
  const [exact, plain = exact] = SYMBOL_KINDS[kind];
  return known?.includes(exact) ? exact : plain;
}
