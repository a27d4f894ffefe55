// LSP's features. Hover is here from the start; the rest load with the first request for one of them.
import type { Server } from '../../runtime/server-interface.js';
import type { Token } from '../scheduler.js';
import type { Session } from '../session.js';
import { capabilitiesFor } from './capabilities.js';
import type { CompiledDocstrings } from './documenter.js';
import { hover } from './hover.js';
import { checkParams, METHODS } from './methods.js';
import { checkVersion } from './parts.js';
import type { Handlers } from './requests.js';
import { Service } from './service.js';

export function languageServer(session: Session, compiledDocstrings?: CompiledDocstrings): Server {
  return (features) => {
    const { lsp } = features;
    const service = new Service(session, features, compiledDocstrings);
    let handlers: Handlers | undefined;

    async function load(uri: string | undefined): Promise<Handlers> {
      const version = uri === undefined ? undefined : service.versionOf(uri);
      const { handlersFor } = await import('./requests.js');
      handlers ??= handlersFor(service);
      if (uri) checkVersion(service, uri, version);
      return handlers;
    }

    lsp.addInitializer(({ capabilities }) => ({ capabilities: capabilitiesFor(capabilities) }));
    lsp.onHover((params, token) => {
      checkParams('textDocument/hover', params);
      return hover(service, params, token);
    });
    for (const method of METHODS) {
      lsp.onRequest(method as string, (params: { textDocument?: { uri: string } }, token: Token) => {
        checkParams(method, params);
        const answer = (loaded: Handlers): unknown => loaded[method](service, params as never, token);
        return handlers ? answer(handlers) : load(params.textDocument?.uri).then(answer);
      });
    }
    return () => service.dispose();
  };
}
