// `typewell/getEnvironment`: what `typewell env --json` prints, for a document and under the editor's settings.
import { describeProject } from '../python/workspace/project-data.js';
import type { Server } from '../runtime/server-interface.js';
import { ErrorCode, ResponseError } from '../runtime/transport/errors.js';
import type { Session } from './session.js';

export function environmentServer(session: Session): Server {
  return ({ lsp }) => {
    lsp.onRequest('typewell/getEnvironment', (params?: { uri?: unknown }) => {
      const uri = params?.uri;
      if (typeof uri !== 'string') throw new ResponseError(ErrorCode.InvalidParams, '"uri" must be a string');
      return session.whenSettled(() => describeProject(session.projectOf(session.uris.pathOf(uri))));
    });
    return () => {};
  };
}
