// A client keeps one list of diagnostics a document, so each server's list is published together with the others'.
import type { Diagnostic, PublishDiagnosticsParams } from 'vscode-languageserver-protocol';
import { uriKey } from '../documents/uri.js';

export class DiagnosticBoard {
  /** By document, then by server. */
  private readonly published = new Map<string, Diagnostic[][]>();

  /** Replaces one server's list, and returns what to tell the client. */
  post(server: number, params: PublishDiagnosticsParams): PublishDiagnosticsParams {
    const key = uriKey(params.uri);
    const lists = this.published.get(key) ?? [];
    lists[server] = params.diagnostics;
    const diagnostics = lists.flat();
    if (diagnostics.length > 0) this.published.set(key, lists);
    else this.published.delete(key);
    return { ...params, diagnostics };
  }
}
