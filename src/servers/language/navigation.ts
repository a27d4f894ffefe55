// Definitions, references and highlights.

import type * as lsp from 'vscode-languageserver-protocol';
import { declarationsOf, definitionsOf, typeDefinitionsOf } from '../../python/ide/definition.js';
import type { File, Location } from '../../python/ide/file.js';
import { referenceAt } from '../../python/inspect/reference-at.js';
import { occurrencesIn, targetAt } from '../../python/inspect/references.js';
import type { Reference } from '../../python/inspect/referents/lookup.js';
import { likelyReferencesIn, likelyTargetAt } from '../../python/inspect/sightings.js';
import { rangeOf } from '../ranges.js';
import type { Token } from '../scheduler.js';
import { reachOf, streamFiles } from './search.js';
import type { Service } from './service.js';

type Places = lsp.Location[] | lsp.LocationLink[] | null;
type GoTo = (service: Service, params: lsp.TextDocumentPositionParams, token: Token) => Places | Promise<Places>;

const READ = 2;
const WRITE = 3;

export const definition = goTo('definition', definitionsOf);
export const declaration = goTo('declaration', declarationsOf);
export const typeDefinition = goTo('typeDefinition', typeDefinitionsOf);

export async function references(
  service: Service,
  params: lsp.ReferenceParams,
  token: Token,
): Promise<lsp.Location[] | null> {
  const target = await service.atCursor(token, params, likelyTargetAt);
  if (!target) return null;
  const search = { title: 'Finding references', token, params, ...reachOf(service, params.textDocument.uri, [target]) };
  return streamFiles(service, search, (file) =>
    likelyReferencesIn(file, target)
      .filter(({ role }) => params.context?.includeDeclaration || role !== 'declaration')
      .map(({ span }) => locationFor(service, { module: file.module, span })),
  );
}

export async function documentHighlight(
  service: Service,
  params: lsp.DocumentHighlightParams,
  token: Token,
): Promise<lsp.DocumentHighlight[] | null> {
  return service.atCursor(token, params, (file, offset) => {
    const target = targetAt(file, offset);
    if (!target) return null;
    return occurrencesIn(file, target).map(({ span, role }) => ({
      range: rangeOf(file.module, span),
      kind: role === 'read' ? READ : WRITE,
    }));
  });
}

export function locationFor({ session }: Service, { module, span }: Pick<Location, 'module' | 'span'>): lsp.Location {
  return { uri: session.uris.uriOf(module.path), range: rangeOf(module, span) };
}

function goTo(
  feature: 'definition' | 'declaration' | 'typeDefinition',
  find: (file: File, node: Reference, offset: number) => Location[],
): GoTo {
  return (service, params, token) =>
    service.atCursor(token, params, (file, offset): Places => {
      const node = referenceAt(file, offset);
      const found = node ? find(file, node, offset) : [];
      if (!node || found.length === 0) return null;
      if (!service.client.textDocument?.[feature]?.linkSupport) return found.map((each) => locationFor(service, each));
      return found.map(({ module, span, extent }) => ({
        originSelectionRange: rangeOf(file.module, node),
        targetUri: service.session.uris.uriOf(module.path),
        targetRange: rangeOf(module, extent),
        targetSelectionRange: rangeOf(module, span),
      }));
    });
}
