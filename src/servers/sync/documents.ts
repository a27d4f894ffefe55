// Open documents, and the files that are read in place of others.
import type { TextDocument } from 'vscode-languageserver-textdocument';
import { isPythonFile } from '../../python/modules/files/paths.js';
import { isPythonSource } from '../../python/modules/files/python-source.js';
import { uriPathOf } from '../../runtime/documents/uri.js';
import type { Features } from '../../runtime/server-interface.js';
import { faultInParams, type Rule, record, uri } from '../../tsp/model.js';
import type { Session } from '../session.js';

export function followDocuments(features: Features, session: Session): void {
  const { lsp, workspace } = features;
  const update = ({ textDocument }: { textDocument: { uri: string } }): void => {
    const document = workspace.getTextDocumentSync(textDocument.uri);
    if (!document || !isPython(document)) return;
    session.catchUp();
    session.apply({ kind: 'document', uri: document.uri, text: document.getText() });
  };
  lsp.onDidOpenTextDocument(update);
  lsp.onDidChangeTextDocument(update);
  lsp.onDidCloseTextDocument(({ textDocument }) => {
    session.apply({ kind: 'document', uri: textDocument.uri, text: undefined });
  });
  followRedirects(features, session);
}

/** Whether a request is about a document that holds something else, and so has no answer here. */
export function isOtherLanguage({ workspace }: Features, session: Session, uri: string): boolean {
  const path = session.uris.pathOf(uri);
  if (isPythonFile(path) || session.workspace.notebookOf(path)) return false;
  const document = workspace.getTextDocumentSync(uri);
  return document ? !isPython(document) : !isPythonSource(path, session.workspace.files.textOf(path) ?? '');
}

/** Clients also send other files, such as `pyproject.toml`, and do not all name the language. */
function isPython({ uri, languageId }: TextDocument): boolean {
  return /^py/i.test(languageId) || /(^|\/)[^./]*$|\.py[iw]?$/.test(uriPathOf(uri));
}

/** Pylance's Django support writes a richer copy of a file, and has the server read that. */
function followRedirects({ lsp, logging }: Features, session: Session): void {
  type Redirect = { realUri: string; virtualUri: string };
  const listen = (method: string, model: Rule, targetOf: (params: Redirect) => string | undefined): void =>
    lsp.onNotification<Redirect>(method, (params) => {
      const fault = faultInParams(model, params);
      if (fault) logging.warn(`${method} was ignored: ${fault}`);
      else session.apply({ kind: 'redirect', uri: params.realUri, targetUri: targetOf(params) });
    });
  listen('pyright/setVirtualFileRedirect', record({ realUri: uri, virtualUri: uri }), (params) => params.virtualUri);
  listen('pyright/removeVirtualFileRedirect', record({ realUri: uri }), () => undefined);
}
