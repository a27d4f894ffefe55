// Folding ranges and selection ranges.
import type * as lsp from 'vscode-languageserver-protocol';
import { foldsOf, selectionsAt } from '../../python/ide/ranges.js';
import { rangeOf } from '../ranges.js';
import type { Token } from '../scheduler.js';
import { offsetOf, type Service } from './service.js';

export async function foldingRange(
  service: Service,
  params: lsp.FoldingRangeParams,
  token: Token,
): Promise<lsp.FoldingRange[]> {
  const abilities = service.client.textDocument?.foldingRange;
  const kinds = abilities?.foldingRangeKind?.valueSet;
  const folds = await service.inDocument(token, params.textDocument.uri, ({ module }) => foldsOf(module.file));
  return folds.slice(0, abilities?.rangeLimit ?? undefined).map(({ firstLine, lastLine, kind }) => ({
    startLine: firstLine,
    endLine: lastLine,
    kind: kind && (kinds?.includes(kind) ?? true) ? kind : undefined,
  }));
}

export async function selectionRange(
  service: Service,
  params: lsp.SelectionRangeParams,
  token: Token,
): Promise<lsp.SelectionRange[]> {
  return service.inDocument(token, params.textDocument.uri, (file) =>
    params.positions.map((position) => {
      let selection: lsp.SelectionRange | undefined;
      for (const span of selectionsAt(file.module.file, offsetOf(file, position)).toReversed())
        selection = { range: rangeOf(file.module, span), parent: selection };
      return selection ?? { range: { start: position, end: position } };
    }),
  );
}
