// `textDocument/diagnostic`, and asking the client to pull again when a document changes without being edited.
import type { Frame } from '../../python/program/frame.js';
import type { Features } from '../../runtime/server-interface.js';
import type { Session, SessionEvent } from '../session.js';
import { answerWith, reportOn } from './report.js';

/** One refresh serves a burst of typing. */
const REFRESH_DELAY_MS = 150;

/** Returns the function that stops it. */
export function servePulls({ lsp }: Features, session: Session): () => void {
  /** By path, the types from which each document's last report was made. The engine replaces them if they may be wrong. */
  const sources = new Map<string, WeakRef<Frame>>();
  let timer: ReturnType<typeof setTimeout> | undefined;

  lsp.onRequest('textDocument/diagnostic', ({ textDocument, previousResultId }, token) => {
    const path = session.uris.pathOf(textDocument.uri);
    return session.runInBackground(token, path, (analysis) => {
      const report = reportOn(analysis);
      sources.set(path, new WeakRef(analysis.module.frame));
      return answerWith(report, previousResultId);
    });
  });

  function isOutdated(path: string): boolean {
    const frame = sources.get(path)?.deref();
    return !frame || session.projectOf(path).engine.modules.get(path)?.frame !== frame;
  }

  function refreshIfNeeded(): void {
    if (![...sources.keys()].some(isOutdated)) return;
    sources.clear();
    lsp.sendRequest('workspace/diagnostic/refresh').catch(() => {});
  }

  function noteChanges({ changes, old, new: now }: SessionEvent): void {
    // The client pulls an edited document unasked.
    for (const change of changes) if (change.kind === 'document') sources.delete(session.uris.pathOf(change.uri));
    if (old === now || !lsp.getClientInitializeParams()?.capabilities.workspace?.diagnostics?.refreshSupport) return;
    clearTimeout(timer);
    timer = setTimeout(refreshIfNeeded, REFRESH_DELAY_MS);
  }

  const stopListening = session.onChange(noteChanges);
  return () => {
    stopListening();
    clearTimeout(timer);
  };
}
