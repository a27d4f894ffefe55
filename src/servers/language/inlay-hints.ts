import type * as lsp from 'vscode-languageserver-protocol';
import { inlayHintsIn } from '../../python/ide/inlay-hints.js';
import { textEditOf } from '../ranges.js';
import type { Token } from '../scheduler.js';
import { inParts } from './parts.js';
import type { Service } from './service.js';

const KINDS = { type: 1, parameter: 2 } as const;

export function inlayHint(
  service: Service,
  { textDocument, range }: lsp.InlayHintParams,
  token: Token,
): Promise<lsp.InlayHint[]> {
  const isOn = (key: string): boolean => ![false, 'off'].includes(service.setting('inlayHints', key) as string);
  return inParts(service, token, textDocument.uri, range, (file, part) => {
    const wanted = {
      variableTypes: isOn('variableTypes'),
      functionReturnTypes: isOn('functionReturnTypes'),
      callArgumentNames: isOn('callArgumentNames'),
    };
    return inlayHintsIn(file, part, wanted).map(({ offset, label, kind, edits }) => ({
      position: file.module.file.lines.positionAt(offset),
      label: label.trimStart(),
      kind: KINDS[kind],
      paddingLeft: label.startsWith(' ') || undefined,
      textEdits: edits?.map((edit) => textEditOf(file.module, edit)),
    }));
  });
}
