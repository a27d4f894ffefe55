// Tells the client when its hints and colours may be out of date. After an edit it asks anew only for the edited file.
import type { Service } from './service.js';

/** Typing is left to settle first. */
const DELAY_MS = 400;

export function refreshOnChange(service: Service): void {
  const { session, features } = service;
  const { inlayHint, semanticTokens } = service.client.workspace ?? {};
  const methods = [
    ...(inlayHint?.refreshSupport ? ['workspace/inlayHint/refresh'] : []),
    ...(semanticTokens?.refreshSupport ? ['workspace/semanticTokens/refresh'] : []),
  ];
  let timer: ReturnType<typeof setTimeout> | undefined;
  const refresh = (): void => {
    // A client that refuses only keeps what it has.
    for (const method of methods) features.lsp.sendRequest(method).catch(() => {});
  };
  const stop = session.onChange(({ changes, old, new: now }) => {
    const isOfOneFile = changes.every(({ kind }) => kind === 'document') && session.workspace.openDocuments.length <= 1;
    const matters = changes.some(({ kind }) => kind === 'settings') || (old !== now && !isOfOneFile);
    if (!matters || methods.length === 0) return;
    clearTimeout(timer);
    timer = setTimeout(refresh, DELAY_MS);
  });
  service.onDispose(stop);
  service.onDispose(() => clearTimeout(timer));
}
