// `workspace/diagnostic`: every file of the client's folders.
import type * as lsp from 'vscode-languageserver-protocol';
import type { Features } from '../../runtime/server-interface.js';
import type { Session } from '../session.js';
import { answerWith, CLEAN, type Report } from './report.js';
import type { WorkspaceReports } from './workspace-reports.js';

export function serveWorkspacePulls({ lsp, workspace }: Features, session: Session, reports: WorkspaceReports): void {
  lsp.onRequest('workspace/diagnostic', async ({ previousResultIds, partialResultToken }, token) => {
    session.catchUp();
    const previous = new Map((previousResultIds ?? []).map(({ uri, value }) => [session.uris.pathOf(uri), value]));
    const itemFor = (path: string, report: Report): lsp.WorkspaceDocumentDiagnosticReport => {
      const uri = session.uris.uriOf(path);
      return {
        uri,
        version: workspace.getTextDocumentSync(uri)?.version ?? null,
        ...answerWith(report, previous.get(path)),
      };
    };
    const files = await session.whenSettled(() => reports.files);
    const listed = new Set([...files, ...session.workspace.openDocuments]);
    const gone = [...previous.keys()].filter((path) => !listed.has(path)).map((path) => itemFor(path, CLEAN));
    if (partialResultToken !== undefined && gone.length > 0) lsp.sendPartialResult(partialResultToken, { items: gone });

    for (const path of files) {
      const report = await reports.reportFor(path, token);
      if (report && partialResultToken !== undefined && report.resultId !== previous.get(path))
        lsp.sendPartialResult(partialResultToken, { items: [itemFor(path, report)] });
    }
    if (partialResultToken !== undefined) return { items: [] };
    // What an edit has overtaken in the meantime is left to the next pull.
    const current = files.filter((path) => reports.keptFor(path));
    return { items: [...gone, ...current.map((path) => itemFor(path, reports.keptFor(path)!))] };
  });
}
