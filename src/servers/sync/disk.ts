// Changes on disk. The client is asked to watch, and the lookout follows whatever it does not.
import type { FileSystemWatcher, ServerCapabilities } from 'vscode-languageserver-protocol';
import { isWithin } from '../../python/modules/files/paths.js';
import type { Project } from '../../python/workspace/project.js';
import type { Features } from '../../runtime/server-interface.js';
import { messageOf } from '../../runtime/transport/errors.js';
import type { Session } from '../session.js';
import { Lookout } from './lookout.js';

const ANY_FILE = { filters: [{ scheme: 'file', pattern: { glob: '**' } }] };
const OPERATIONS = ['didCreate', 'didRename', 'didDelete'] as const;

/** Returns the function that stops it. */
export function followDisk({ lsp, logging }: Features, session: Session): () => void {
  const { workspace } = session;
  const abilities = () => lsp.getClientInitializeParams()?.capabilities.workspace?.didChangeWatchedFiles;
  const outlying = new Set<string>();
  let hasRefused = false;
  let lookout: Lookout | undefined;

  const isWatching = (): boolean => !!abilities()?.dynamicRegistration && !hasRefused;
  const changed = (uris: readonly string[] | undefined): void => session.apply({ kind: 'disk', uris });

  /** A client's watcher need not follow a link out of its folder. */
  function isWatchedByClient(path: string): boolean {
    if (!isWatching()) return false;
    const { files } = workspace;
    const real = files.realPathOf(path);
    return [...workspace.folders, ...outlying].some((folder) => isWithin(files.realPathOf(folder), real));
  }

  function watch(watchers: FileSystemWatcher[]): void {
    if (!isWatching()) return;
    lsp.register('workspace/didChangeWatchedFiles', { watchers }).catch((error) => {
      logging.debug(`The client will not watch files: ${messageOf(error)}`);
      hasRefused = true;
      lookout?.reconsider();
    });
  }

  lsp.onInitialized(() => {
    // A folder that is moved or deleted is reported under its own name alone, so no narrower pattern will do.
    watch([{ globPattern: '**' }]);
    lookout ??= new Lookout(session, isWatchedByClient);
  });
  session.onCatchUp(() => lookout?.catchUp());
  session.onProject((project) => {
    const folders = outlyingFoldersOf(project, session).filter((folder) => !outlying.has(folder));
    if (folders.length === 0 || !abilities()?.relativePatternSupport) return;
    for (const folder of folders) outlying.add(folder);
    watch(folders.map((folder) => ({ globPattern: { baseUri: session.uris.uriOf(folder), pattern: '**' } })));
  });

  lsp.workspace.onDidChangeWorkspaceFolders(() => lookout?.reconsider());
  lsp.workspace.onDidChangeWatchedFiles(({ changes }) => changed(changes.map(({ uri }) => uri)));
  lsp.workspace.onDidCreateFiles(({ files }) => changed(files.map(({ uri }) => uri)));
  lsp.workspace.onDidDeleteFiles(({ files }) => changed(files.map(({ uri }) => uri)));
  lsp.workspace.onDidRenameFiles(({ files }) => changed(files.flatMap(({ oldUri, newUri }) => [oldUri, newUri])));
  lsp.extensions.onDidChangeDependencyPaths(() => changed(undefined));
  lsp.onDidSaveTextDocument(() => {
    // It also reaches the engines of extra connections, which have read files of their own.
    if (!isWatching()) changed(undefined);
  });
  return () => lookout?.dispose();
}

/** Those of the operations on files that the client can report. */
export function fileOperationsFor({ lsp }: Features): NonNullable<ServerCapabilities['workspace']>['fileOperations'] {
  const declared = lsp.getClientInitializeParams()?.capabilities.workspace?.fileOperations;
  return declared && Object.fromEntries(OPERATIONS.filter((name) => declared[name]).map((name) => [name, ANY_FILE]));
}

/** Where packages may be installed, or sources lie, outside the client's folders. */
function outlyingFoldersOf({ searchPaths }: Project, { workspace }: Session): string[] {
  return searchPaths
    .filter(({ kind }) => kind !== 'stdlib' && kind !== 'bundledStubs' && kind !== 'interpreter')
    .map(({ path }) => path)
    .filter((path) => !workspace.folders.some((folder) => isWithin(folder, path)));
}
