// `textDocument/diagnostic`, and asking the client to pull again when a document changes without being edited.
import type { Features } from '../../runtime/server-interface.js';
import type { Analysis, Session, SessionEvent } from '../session.js';
import { isOtherLanguage } from '../sync/documents.js';
import { answerWith, CLEAN, type Report, reportOnDocument } from './report.js';

/** One refresh serves a burst of typing. */
const REFRESH_DELAY_MS = 150;

/** Returns the function that stops it. */
export function servePulls(features: Features, session: Session): () => void {
  const { lsp } = features;
  const reportOn = (analysis: Analysis): Report => reportOnDocument(features, session, analysis);
  /** By path, the id of each document's last report. */
  const reported = new Map<string, string>();
  let round = { isCancellationRequested: false };
  let timer: ReturnType<typeof setTimeout> | undefined;

  lsp.onRequest('textDocument/diagnostic', ({ textDocument, previousResultId }, token) => {
    session.catchUp();
    if (isOtherLanguage(features, session, textDocument.uri)) return answerWith(CLEAN, previousResultId);
    const path = session.uris.pathOf(textDocument.uri);
    return session.runInBackground(token, path, (analysis) => {
      const report = reportOn(analysis);
      reported.set(path, report.resultId);
      return answerWith(report, previousResultId);
    });
  });

  function refresh(): void {
    reported.clear();
    lsp.sendRequest('workspace/diagnostic/refresh').catch(() => {});
  }

  async function refreshIfNeeded(token: typeof round): Promise<void> {
    for (const [path, id] of reported) {
      // A check that fails is reported to the pull that follows.
      const report = await session.runInBackground(token, path, reportOn).catch(() => undefined);
      if (token.isCancellationRequested) return;
      if (report?.resultId !== id) refresh();
    }
  }

  function noteChanges({ changes, old, new: now }: SessionEvent): void {
    // The client pulls an edited document unasked.
    for (const change of changes) if (change.kind === 'document') reported.delete(session.uris.pathOf(change.uri));
    if (!lsp.getClientInitializeParams()?.capabilities.workspace?.diagnostics?.refreshSupport) return;
    // A setting may choose other files or hints, and leave the snapshot where it is.
    if (reported.size > 0 && changes.some(({ kind }) => kind === 'settings')) refresh();
    if (old === now) return;
    clearTimeout(timer);
    round.isCancellationRequested = true;
    round = { isCancellationRequested: false };
    timer = setTimeout(refreshIfNeeded, REFRESH_DELAY_MS, round);
  }

  const stopListening = session.onChange(noteChanges);
  return () => {
    stopListening();
    round.isCancellationRequested = true;
    clearTimeout(timer);
  };
}
