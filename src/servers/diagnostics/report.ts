// One file's diagnostics in LSP's terms.

import type * as lsp from 'vscode-languageserver-protocol';
import { decodingErrorsOf } from '../../python/check/decoding.js';
import type { CheckOptions, Diagnostic } from '../../python/check/diagnostics.js';
import { relatedPlaceOf } from '../../python/check/related.js';
import { valueAt } from '../../python/modules/settings/documents.js';
import { printableLines } from '../../python/printable.js';
import { digestOf } from '../../python/syntax/digest.js';
import { withoutKnown } from '../../python/workspace/baseline.js';
import { shownDiagnosticsOf } from '../../python/workspace/shown-diagnostics.js';
import type { Features } from '../../runtime/server-interface.js';
import { rangeOf } from '../ranges.js';
import type { Analysis, Session } from '../session.js';

export interface Report {
  readonly items: lsp.Diagnostic[];
  /** It follows from the items alone, so an edit that alters none leaves it the same. */
  readonly resultId: string;
}

const SEVERITIES = { error: 1, warning: 2, information: 3, hint: 4 } as const;
const TAGS = { unnecessary: 1, deprecated: 2 } as const;

export const CLEAN: Report = { items: [], resultId: 'gone' };

/** Before LSP 3.18, a client that pulls had only the one place to declare them. */
function capabilitiesOf(lsp: Features['lsp']): lsp.DiagnosticsCapabilities {
  const { diagnostic, publishDiagnostics } = lsp.getClientInitializeParams()?.capabilities.textDocument ?? {};
  return { ...publishDiagnostics, ...diagnostic };
}

/** With the hints that the client can show as such, and that the user wants. */
export function reportOnDocument(features: Features, session: Session, analysis: Analysis): Report {
  const tags = capabilitiesOf(features.lsp).tagSupport?.valueSet ?? [];
  const isDisabled = valueAt(session.settingsAt(analysis.module.path), 'pyright', 'disableTaggedHints') === true;
  return reportOn(features, session, analysis, { hints: tags.length > 0 && !isDisabled });
}

/** Without its tag, a hint would show as a problem. */
export function reportOn(
  { lsp }: Features,
  session: Session,
  { project, engine, module }: Analysis,
  options: CheckOptions,
): Report {
  const { tagSupport, relatedInformation, codeDescriptionSupport } = capabilitiesOf(lsp);
  const tags: readonly number[] = tagSupport?.valueSet ?? [];
  const page = codeDescriptionSupport ? project.host.rulesPage : undefined;
  const { origin } = module.location;
  const isBundled = origin === 'stdlib' || origin === 'bundledStubs';
  const diagnostics = isBundled
    ? []
    : [
        ...decodingErrorsOf(project.files, module),
        ...withoutKnown(project.baseline, module, shownDiagnosticsOf(project, module, options)),
      ];
  const isShown = (tag: Diagnostic['tag']): boolean => tag !== undefined && tags.includes(TAGS[tag]);
  const items = diagnostics
    .filter(({ severity, tag }) => severity !== 'hint' || isShown(tag))
    .map((diagnostic): lsp.Diagnostic => {
      const { severity, rule, message, tag } = diagnostic;
      const place = relatedInformation ? relatedPlaceOf(engine, module, diagnostic) : undefined;
      return {
        range: rangeOf(module, diagnostic),
        severity: SEVERITIES[severity],
        code: rule,
        codeDescription: page && rule ? { href: `${page}#${rule.toLowerCase()}` } : undefined,
        source: 'Typewell',
        message: printableLines(message),
        tags: isShown(tag) ? [TAGS[tag!]] : undefined,
        relatedInformation: place && [
          {
            location: { uri: session.uris.uriOf(place.module.path), range: rangeOf(place.module, place) },
            message: place.message,
          },
        ],
      };
    });
  return { items, resultId: digestOf(JSON.stringify(items)).toString(36) };
}

/** The answer to a client that holds the report `previous`. */
export function answerWith({ items, resultId }: Report, previous: string | undefined): lsp.DocumentDiagnosticReport {
  return resultId === previous ? { kind: 'unchanged', resultId } : { kind: 'full', resultId, items };
}
