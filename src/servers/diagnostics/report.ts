// One file's diagnostics in LSP's terms.
import type * as lsp from 'vscode-languageserver-protocol';
import { diagnosticsOf } from '../../python/check/diagnostics.js';
import type { Analysis } from '../session.js';

const SEVERITIES = { error: 1, warning: 2, information: 3, hint: 4 } as const;
const TAGS = { unnecessary: 1, deprecated: 2 } as const;

export function reportOn({ project, engine, module }: Analysis): lsp.Diagnostic[] {
  const { lines } = module.file;
  return diagnosticsOf(engine, module, project.settings).map(({ start, end, severity, rule, message, tag }) => ({
    range: { start: lines.positionAt(start), end: lines.positionAt(end) },
    severity: SEVERITIES[severity],
    code: rule,
    source: 'Typewell',
    message,
    tags: tag && [TAGS[tag]],
  }));
}
