// Diagnostics over LSP.
import type { Server } from '../../runtime/server-interface.js';
import type { Session } from '../session.js';
import { reportOn } from './report.js';

export function diagnosticsServer(session: Session): Server {
  return ({ lsp }) => {
    lsp.addInitializer(() => ({
      capabilities: { diagnosticProvider: { interFileDependencies: true, workspaceDiagnostics: false } },
    }));
    lsp.onRequest('textDocument/diagnostic', async ({ textDocument }, token) => ({
      kind: 'full' as const,
      items: await session.runInBackground(token, session.uris.pathOf(textDocument.uri), reportOn),
    }));
    return () => {};
  };
}
