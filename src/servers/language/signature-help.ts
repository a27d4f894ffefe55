import type * as lsp from 'vscode-languageserver-protocol';
import { type Signature, signatureHelpAt } from '../../python/ide/signature-help.js';
import type { Token } from '../scheduler.js';
import type { Service } from './service.js';

export async function signatureHelp(
  service: Service,
  params: lsp.SignatureHelpParams,
  token: Token,
): Promise<lsp.SignatureHelp | null> {
  const help = await service.atCursor(token, params, signatureHelpAt);
  if (!help) return null;
  const abilities = service.client.textDocument?.signatureHelp?.signatureInformation;
  const formats = abilities?.documentationFormat;
  const rendered = (text: string | undefined): lsp.MarkupContent | string | undefined =>
    text && formats ? service.documenter.render(text, formats) : text;
  // An index past the last parameter is the way that all clients understand to mark none.
  const activeIn = ({ activeParameter, parameters }: Signature): number => activeParameter ?? parameters.length;

  const signatures = help.signatures.map(
    async (signature): Promise<lsp.SignatureInformation> => ({
      label: signature.label,
      documentation: rendered(await service.documenter.textOf(params.textDocument.uri, signature.documentation)),
      parameters: signature.parameters.map(({ start, end, documentation }) => ({
        label:
          abilities?.parameterInformation?.labelOffsetSupport && isAscii(signature.label)
            ? [start, end]
            : signature.label.slice(start, end),
        documentation: rendered(documentation),
      })),
      activeParameter: abilities?.activeParameterSupport ? activeIn(signature) : undefined,
    }),
  );
  return {
    signatures: await Promise.all(signatures),
    activeSignature: help.active,
    activeParameter: activeIn(help.signatures[help.active]!),
  };
}

/** Clients disagree on the encoding of offsets within a label. */
function isAscii(text: string): boolean {
  return /^[ -~]*$/.test(text);
}
