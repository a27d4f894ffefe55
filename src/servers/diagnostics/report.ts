// One file's diagnostics in LSP's terms.

import type * as lsp from 'vscode-languageserver-protocol';
import { decodingErrorsOf } from '../../python/check/decoding.js';
import { type CheckOptions, diagnosticsOf } from '../../python/check/diagnostics.js';
import { printableLines } from '../../python/printable.js';
import { digestOf } from '../../python/syntax/digest.js';
import { withoutKnown } from '../../python/workspace/baseline.js';
import { withoutNotebookNames } from '../../python/workspace/notebook-names.js';
import type { Analysis } from '../session.js';

export interface Report {
  readonly items: lsp.Diagnostic[];
  /** It follows from the items alone, so an edit that alters none leaves it the same. */
  readonly resultId: string;
}

const SEVERITIES = { error: 1, warning: 2, information: 3, hint: 4 } as const;
const TAGS = { unnecessary: 1, deprecated: 2 } as const;

export function reportOn({ project, engine, module }: Analysis, options?: CheckOptions): Report {
  const { origin } = module.location;
  const isBundled = origin === 'stdlib' || origin === 'bundledStubs';
  const diagnostics = isBundled
    ? []
    : [
        ...decodingErrorsOf(project.files, module),
        ...withoutKnown(
          project.baseline,
          module,
          withoutNotebookNames(project, module, diagnosticsOf(engine, module, project.settings, options)),
        ),
      ];
  const items = diagnostics.map(({ start, end, severity, rule, message, tag }) => ({
    range: { start: module.lines.positionAt(start), end: module.lines.positionAt(end) },
    severity: SEVERITIES[severity],
    code: rule,
    source: 'Typewell',
    message: printableLines(message),
    tags: tag && [TAGS[tag]],
  }));
  return { items, resultId: digestOf(JSON.stringify(items)).toString(36) };
}

/** The answer to a client that holds the report `previous`. */
export function answerWith({ items, resultId }: Report, previous: string | undefined): lsp.DocumentDiagnosticReport {
  return resultId === previous ? { kind: 'unchanged', resultId } : { kind: 'full', resultId, items };
}
