// LSP's features. Hover is here from the start; the rest load with the first request for one of them.
import { isPythonFile } from '../../python/modules/files/paths.js';
import { valueAt } from '../../python/modules/settings/documents.js';
import type { Server } from '../../runtime/server-interface.js';
import type { Token } from '../scheduler.js';
import type { Session } from '../session.js';
import { isOtherLanguage } from '../sync/documents.js';
import { capabilitiesFor } from './capabilities.js';
import type { CompiledDocstrings } from './documenter.js';
import { hover } from './hover.js';
import { checkParams, METHODS } from './methods.js';
import { checkVersion } from './parts.js';
import type { Handlers } from './requests.js';
import { andThen, Service } from './service.js';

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

    function ifWanted<Result>(
      uri: string | undefined,
      answer: () => Result | Promise<Result>,
    ): Result | null | Promise<Result | null> {
      const isDisabled = (): boolean => {
        const settings = uri === undefined ? session.settings : session.settingsAt(session.uris.pathOf(uri));
        return valueAt(settings, 'pyright', 'disableLanguageServices') === true;
      };
      session.catchUp();
      if (isDisabled() || (uri !== undefined && isOtherLanguage(features, session, uri))) return null;
      // The first settings may come while the answer waits for them.
      return andThen(answer(), (result) => (isDisabled() ? null : result));
    }

    // A Python file may declare another encoding than UTF-8.
    features.workspace.setFileReader((path) => (isPythonFile(path) ? session.workspace.readText(path) : undefined));
    lsp.addInitializer(({ capabilities }) => ({ capabilities: capabilitiesFor(capabilities) }));
    lsp.onHover((params, token) => {
      checkParams('textDocument/hover', params);
      return ifWanted(params.textDocument.uri, () => hover(service, params, token));
    });
    for (const method of METHODS) {
      lsp.onRequest(method as string, (params: { textDocument?: { uri: string } }, token: Token) => {
        checkParams(method, params);
        const answer = (loaded: Handlers): unknown => loaded[method](service, params as never, token);
        const uri = params.textDocument?.uri;
        return ifWanted(uri, () => (handlers ? answer(handlers) : load(uri).then(answer)));
      });
    }
    return () => service.dispose();
  };
}
