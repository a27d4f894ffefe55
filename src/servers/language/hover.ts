import type { Hover, HoverParams } from 'vscode-languageserver-protocol';
import { hoverAt } from '../../python/ide/hover.js';
import { codeBlock } from '../../python/ide/markdown.js';
import { printableLines } from '../../python/printable.js';
import type { Token } from '../scheduler.js';
import { formatAmong } from './documenter.js';
import { rangeOf } from './ranges.js';
import { andThen, type Service } from './service.js';

export function hover(service: Service, params: HoverParams, token: Token): Hover | null | Promise<Hover | null> {
  const { documenter } = service;
  const formats = service.client.textDocument?.hover?.contentFormat;
  const found = service.atCursor(token, params, (file, offset) => {
    const result = hoverAt(file, offset);
    return (
      result && {
        header: printableLines(result.header),
        documentation: result.documentation,
        span: rangeOf(file.module, result.span),
      }
    );
  });
  return andThen(found, (result) => {
    if (!result) return null;
    return andThen(documenter.textOf(params.textDocument.uri, result.documentation), (text): Hover => {
      const kind = formatAmong(formats);
      const [header, rule] = kind === 'markdown' ? [codeBlock(result.header), '\n\n---\n'] : [result.header, '\n\n'];
      const value = text ? header + rule + documenter.render(text, formats).value : header;
      return { contents: { kind, value }, range: result.span };
    });
  });
}
