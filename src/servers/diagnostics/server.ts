// Diagnostics over LSP. A client that can pull them does; to any other they are pushed.
import { policyProblemsOf } from '../../python/check/policy.js';
import { describeProblem } from '../../python/modules/problem.js';
import type { Features, Server } from '../../runtime/server-interface.js';
import type { Session } from '../session.js';
import { servePulls } from './pull.js';
import { startPushing } from './push.js';
import { serveWorkspacePulls } from './workspace-pull.js';

/** It declares the capability, but handles only published diagnostics. */
const ONLY_CLAIMS_TO_PULL = '@codemirror/lsp-client';

export function diagnosticsServer(session: Session): Server {
  return (features) => {
    const stops = [servePulls(features, session), serveWorkspacePulls(features, session)];
    warnOfUnsupportedSettings(features, session);
    features.lsp.addInitializer(({ capabilities, clientInfo }) => {
      if (capabilities.textDocument?.diagnostic && clientInfo?.name !== ONLY_CLAIMS_TO_PULL) {
        const diagnosticProvider = { identifier: 'typewell', interFileDependencies: true, workspaceDiagnostics: true };
        return { capabilities: { diagnosticProvider } };
      }
      stops.push(startPushing(features, session));
      return { capabilities: {} };
    });
    return () => {
      for (const stop of stops) stop();
    };
  };
}

function warnOfUnsupportedSettings({ lsp }: Features, session: Session): void {
  const WARNING = 2;
  const named = new Set<string>();
  session.onProject(({ settings }) => {
    const news = policyProblemsOf(settings)
      .map(describeProblem)
      .filter((message) => !named.has(message));
    for (const message of news) named.add(message);
    if (news.length > 0) void lsp.window.showMessage({ type: WARNING, message: news.join('\n') });
  });
}
