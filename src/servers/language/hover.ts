import type { Hover, HoverParams, MarkupKind } from 'vscode-languageserver-protocol';
import { hoverAt } from '../../python/ide/hover.js';
import { codeBlock } from '../../python/ide/markdown.js';
import type { Reason } from '../../python/inspect/observed.js';
import { baseName } from '../../python/modules/files/paths.js';
import { printable, printableLines } from '../../python/printable.js';
import { rangeOf } from '../ranges.js';
import type { Token } from '../scheduler.js';
import { formatAmong } from './documenter.js';
import { andThen, type Service } from './service.js';

const MOST_REASONS = 8;

export function hover(service: Service, params: HoverParams, token: Token): Hover | null | Promise<Hover | null> {
  const { documenter } = service;
  const formats = service.client.textDocument?.hover?.contentFormat;
  const found = service.atCursor(token, params, (file, offset) => {
    const result = hoverAt(file, offset);
    return (
      result && {
        header: printableLines(result.header),
        documentation: result.documentation,
        evidence: evidenceText(service, result.reasons, formatAmong(formats)),
        span: rangeOf(file.module, result.span),
      }
    );
  });
  return andThen(found, (result) => {
    if (!result) return null;
    return andThen(documenter.textOf(params.textDocument.uri, result.documentation), (text): Hover => {
      const kind = formatAmong(formats);
      const [header, rule] = kind === 'markdown' ? [codeBlock(result.header), '\n\n---\n'] : [result.header, '\n\n'];
      const value = [header, text && documenter.render(text, formats).value, result.evidence]
        .filter(Boolean)
        .join(rule);
      return { contents: { kind, value }, range: result.span };
    });
  });
}

/** A nested list, with the place of each link. */
function evidenceText({ session }: Service, reasons: readonly Reason[], kind: MarkupKind): string {
  const lines = reasons.slice(0, MOST_REASONS).map(({ module, span, depth, text }) => {
    const line = module.lines.lineAt(span.start) + 1;
    const place = printable(`${baseName(module.path)}:${line}`);
    const link = `[${place.replace(/[^\p{L}\p{N}.:]/gu, (mark) => (/[!-~]/.test(mark) ? `\\${mark}` : mark))}](<${session.uris.uriOf(module.path).replace(/[<>\\\s]/g, encodeURIComponent)}#L${line}>)`;
    return `${'  '.repeat(depth)}- ${text} (${kind === 'markdown' ? link : place})`;
  });
  return lines.join('\n');
}
