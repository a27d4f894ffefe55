// LSP's features.
import type { Server } from '../../runtime/server-interface.js';
import type { Session } from '../session.js';
import { hover } from './hover.js';

export function languageServer(session: Session): Server {
  return ({ lsp }) => {
    lsp.addInitializer(() => ({ capabilities: { hoverProvider: true } }));
    lsp.onHover(({ textDocument, position }, token) =>
      session.runOnDocument(token, textDocument.uri, (analysis) => hover(analysis, position)),
    );
    return () => {};
  };
}
