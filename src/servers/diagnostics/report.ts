// One file's diagnostics in LSP's terms.
import type * as lsp from 'vscode-languageserver-protocol';
import { decodingErrorsOf } from '../../python/check/decoding.js';
import { type CheckOptions, diagnosticsOf } from '../../python/check/diagnostics.js';
import { printableLines } from '../../python/printable.js';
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
    range: { start: module.file.lines.positionAt(start), end: module.file.lines.positionAt(end) },
    severity: SEVERITIES[severity],
    code: rule,
    source: 'Typewell',
    message: printableLines(message),
    tags: tag && [TAGS[tag]],
  }));
  return { items, resultId: digestOf(JSON.stringify(items)) };
}

/** The answer to a client that holds the report `previous`. */
export function answerWith({ items, resultId }: Report, previous: string | undefined): lsp.DocumentDiagnosticReport {
  return resultId === previous ? { kind: 'unchanged', resultId } : { kind: 'full', resultId, items };
}

/** Two multiplicative hashes of 32 bits each. */
function digestOf(text: string): string {
  let [first, second] = [0x811c9dc5, text.length];
  for (let index = 0; index < text.length; index++) {
    first = Math.imul(first ^ text.charCodeAt(index), 0x01000193);
    second = Math.imul((second ^ text.charCodeAt(index)) + (second >>> 15), 0x5bd1e995);
  }
  return [first, second].map((hash) => (hash >>> 0).toString(36)).join('-');
}
