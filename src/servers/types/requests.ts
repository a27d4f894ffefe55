// The requests that change nothing, and so are served on the main connection and on extra ones alike.
import { resolveImportParams, searchPathsParams, typeParams } from '../../tsp/model.js';
import {
  type GetPythonSearchPathsParams,
  Method,
  PROTOCOL_VERSION,
  type ResolveImportParams,
  type TypeParams,
} from '../../tsp/protocol.js';
import { extensionRequests } from '../extensions/requests.js';
import type { Session } from '../session.js';
import { Catalogues } from './catalogue.js';
import { resolveImport, searchPathsOf } from './imports.js';
import { type RequestHandler, snapshotRequest } from './snapshot-request.js';
import { answerTypeQuery, type Question } from './type-queries.js';

export function readOnlyRequests(session: Session): ReadonlyMap<string, RequestHandler> {
  const { uris } = session;
  const catalogues = new Catalogues(session);
  const typeQuery = (method: string, question: Question): [string, RequestHandler] =>
    snapshotRequest<TypeParams>(session, method, typeParams, (request) =>
      answerTypeQuery(catalogues, question, request),
    );

  return new Map<string, RequestHandler>([
    [Method.getSupportedProtocolVersion, () => PROTOCOL_VERSION],
    [Method.getSnapshot, () => session.whenSettled(() => session.snapshot)],
    typeQuery(Method.getComputedType, 'computed'),
    typeQuery(Method.getDeclaredType, 'declared'),
    typeQuery(Method.getExpectedType, 'expected'),
    snapshotRequest<ResolveImportParams>(session, Method.resolveImport, resolveImportParams, ({ params, run }) =>
      run(params.sourceUri, (analysis) => resolveImport(analysis, uris, params.moduleDescriptor)),
    ),
    snapshotRequest<GetPythonSearchPathsParams>(session, Method.getPythonSearchPaths, searchPathsParams, ({ params }) =>
      searchPathsOf(session.projectOf(uris.pathOf(params.fromUri)), uris),
    ),
    ...extensionRequests(session),
  ]);
}
