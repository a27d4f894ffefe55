// Changes on disk. The client does the watching, so that a snapshot moves only when a message says so.
import type { FileSystemWatcher } from 'vscode-languageserver-protocol';
import { isWithin } from '../../python/modules/files/paths.js';
import type { Project } from '../../python/workspace/project.js';
import type { Features } from '../../runtime/server-interface.js';
import { messageOf } from '../../runtime/transport/errors.js';
import type { Session } from '../session.js';

export function followDisk({ lsp, logging }: Features, session: Session): void {
  const abilities = () => lsp.getClientInitializeParams()?.capabilities.workspace?.didChangeWatchedFiles;
  const watch = (watchers: FileSystemWatcher[]): void => {
    if (!abilities()?.dynamicRegistration) return;
    lsp
      .register('workspace/didChangeWatchedFiles', { watchers })
      .catch((error) => logging.debug(`The client will not watch files: ${messageOf(error)}`));
  };

  // A folder that is moved or deleted is reported under its own name alone, so no narrower pattern will do.
  lsp.onInitialized(() => watch([{ globPattern: '**' }]));
  const watched = new Set<string>();
  session.onProject((project) => {
    const folders = outlyingFoldersOf(project, session).filter((folder) => !watched.has(folder));
    if (folders.length === 0 || !abilities()?.relativePatternSupport) return;
    for (const folder of folders) watched.add(folder);
    watch(folders.map((folder) => ({ globPattern: { baseUri: session.uris.uriOf(folder), pattern: '**' } })));
  });

  lsp.workspace.onDidChangeWatchedFiles(({ changes }) => {
    session.apply({ kind: 'disk', uris: changes.map(({ uri }) => uri) });
  });
  lsp.extensions.onDidChangeDependencyPaths(() => session.apply({ kind: 'disk', uris: undefined }));
  lsp.onDidSaveTextDocument(() => {
    // For a client that watches nothing, a save is the best moment to look for ourselves.
    if (!abilities()?.dynamicRegistration) session.apply({ kind: 'disk', uris: undefined });
  });
}

/** Where packages may be installed, or sources lie, outside the client's folders. */
function outlyingFoldersOf({ searchPaths }: Project, { workspace }: Session): string[] {
  return searchPaths
    .filter(({ kind }) => kind !== 'stdlib' && kind !== 'bundledStubs' && kind !== 'interpreter')
    .map(({ path }) => path)
    .filter((path) => !workspace.folders.some((folder) => isWithin(folder, path)));
}
