// Diagnostics over LSP. A client that can pull them does; to any other they are pushed.
import type { Server } from '../../runtime/server-interface.js';
import type { Session } from '../session.js';
import { servePulls } from './pull.js';
import { startPushing } from './push.js';
import { reportSettingsProblems } from './settings.js';
import { serveWorkspacePulls } from './workspace-pull.js';
import { WorkspaceReports } from './workspace-reports.js';

/** It declares the capability, but handles only published diagnostics. */
const ONLY_CLAIMS_TO_PULL = '@codemirror/lsp-client';

export function diagnosticsServer(session: Session): Server {
  return (features) => {
    const reports = new WorkspaceReports(features, session);
    serveWorkspacePulls(features, session, reports);
    const stops = [servePulls(features, session), reports.dispose, reportSettingsProblems(features, session)];
    features.lsp.addInitializer(({ capabilities, clientInfo }) => {
      if (capabilities.textDocument?.diagnostic && clientInfo?.name !== ONLY_CLAIMS_TO_PULL) {
        const diagnosticProvider = { identifier: 'typewell', interFileDependencies: true, workspaceDiagnostics: true };
        return { capabilities: { diagnosticProvider } };
      }
      stops.push(startPushing(features, session, reports));
      return { capabilities: {} };
    });
    return () => {
      for (const stop of stops) stop();
    };
  };
}
