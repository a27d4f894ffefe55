// `workspace/diagnostic`: every file of the client's folders.
import type * as lsp from 'vscode-languageserver-protocol';
import { MemoryAllowance } from '../../python/check/memory.js';
import type { Features } from '../../runtime/server-interface.js';
import { isRecord } from '../../runtime/transport/channel.js';
import { isResponseError, stackOf } from '../../runtime/transport/errors.js';
import type { Token } from '../scheduler.js';
import type { Session } from '../session.js';
import { answerWith, type Report, reportOn } from './report.js';

const CLEAN: Report = { items: [], resultId: 'gone' };

/** Returns the function that stops it. */
export function serveWorkspacePulls({ lsp, workspace, logging }: Features, session: Session): () => void {
  /** Those that were made since the last change. The engine knows which of the others still hold. */
  const reports = new Map<string, Report>();
  const allowance = new MemoryAllowance();
  let listing: { readonly revision: number; readonly files: readonly string[] } | undefined;

  function filesToCheck(): readonly string[] {
    const { analysis } = session.settings;
    if (isRecord(analysis) && analysis.diagnosticMode === 'openFilesOnly') return [];
    const { revision } = session.workspace;
    if (listing?.revision !== revision) listing = { revision, files: session.workspace.sourceFiles().files };
    return listing.files;
  }

  async function check(path: string, token: Token): Promise<Report | undefined> {
    try {
      return await session.runInBackground(token, path, (analysis) => {
        const report = reportOn(analysis, { hints: false });
        reports.set(path, report);
        allowance.charge(analysis.engine, analysis.module);
        return report;
      });
    } catch (error) {
      if (isResponseError(error)) throw error;
      logging.error(stackOf(error));
      return undefined;
    }
  }

  lsp.onRequest('workspace/diagnostic', async ({ previousResultIds, partialResultToken }, token) => {
    const previous = new Map((previousResultIds ?? []).map(({ uri, value }) => [session.uris.pathOf(uri), value]));
    const itemFor = (path: string, report: Report): lsp.WorkspaceDocumentDiagnosticReport => {
      const uri = session.uris.uriOf(path);
      return {
        uri,
        version: workspace.getTextDocumentSync(uri)?.version ?? null,
        ...answerWith(report, previous.get(path)),
      };
    };
    const files = await session.whenSettled(filesToCheck);
    const listed = new Set([...files, ...session.workspace.openDocuments]);
    const gone = [...previous.keys()].filter((path) => !listed.has(path)).map((path) => itemFor(path, CLEAN));
    if (partialResultToken !== undefined && gone.length > 0) lsp.sendPartialResult(partialResultToken, { items: gone });

    for (const path of files) {
      const report = reports.get(path) ?? (await check(path, token));
      if (report && partialResultToken !== undefined && report.resultId !== previous.get(path))
        lsp.sendPartialResult(partialResultToken, { items: [itemFor(path, report)] });
    }
    if (partialResultToken !== undefined) return { items: [] };
    // What an edit has overtaken in the meantime is left to the next pull.
    const current = files.filter((path) => reports.has(path));
    return { items: [...gone, ...current.map((path) => itemFor(path, reports.get(path)!))] };
  });

  return session.workspace.onChange(() => reports.clear());
}
