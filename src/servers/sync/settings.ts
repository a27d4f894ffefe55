// The client's folders, and its `python` settings. Those come in three ways, of which the later win: as
// `initializationOptions`, pushed in a notification, and pulled with `workspace/configuration`.
import type { WorkspaceFolder } from 'vscode-languageserver-protocol';
import { filePathOf } from '../../runtime/documents/uri.js';
import type { Features } from '../../runtime/server-interface.js';
import { isRecord } from '../../runtime/transport/channel.js';
import { endsWithin } from '../../runtime/transport/scheduling.js';
import type { Change, PythonSettings } from '../changes.js';
import type { Session } from '../session.js';

/** How long requests wait for a client that is slow to give its settings. Late ones still count when they come. */
const PATIENCE_MS = 2000;
const SECTIONS = ['python', 'python.analysis', 'pyright'];
/** The tables within the settings. Pyright's own section is kept beside `analysis`. */
const TABLES = ['analysis', 'pyright'];
/** What `initializationOptions` may hold of the `python` section, beside the options of the runtime. */
const INITIAL_KEYS = ['pythonPath', 'defaultInterpreterPath', 'venvPath', 'venv', 'analysis', 'pyright'];

/** Returns the function to call with the `initializationOptions`. */
export function followSettings({ lsp, workspace }: Features, session: Session): (options: unknown) => void {
  let initial: PythonSettings = {};
  let pushed: PythonSettings = {};
  let latestPull = 0;

  const folderUris = (): string[] => workspace.getAllWorkspaceFolders().map(({ uri }) => uri);
  const canPull = (): boolean => lsp.getClientInitializeParams()?.capabilities.workspace?.configuration === true;

  function changeOf(uri: string | undefined, ...layers: unknown[]): Change {
    const python = withFoldersNamed(merge(initial, ...layers), workspace.getAllWorkspaceFolders());
    return { kind: 'settings', uri, python };
  }

  async function pull(): Promise<void> {
    const ticket = ++latestPull;
    const scopes = [undefined, ...folderUris()];
    const items = scopes.flatMap((scopeUri) => SECTIONS.map((section) => ({ section, scopeUri })));
    const answers: unknown[] | null = await lsp.sendRequest('workspace/configuration', { items }).catch(() => null);
    if (ticket !== latestPull) return;
    const changes = scopes.map((uri, index): Change => {
      const [python, analysis, pyright] = SECTIONS.map((_, place) => answers?.[SECTIONS.length * index + place]);
      return changeOf(uri, pushed, python, { analysis, pyright });
    });
    session.apply(...changes);
  }

  function refresh(): void {
    if (canPull()) session.holdUntil(endsWithin(PATIENCE_MS, pull()));
    else session.apply(changeOf(undefined, pushed));
  }

  lsp.onInitialized(refresh);
  lsp.didChangeConfiguration((params) => {
    pushed = merge(params?.settings?.python, {
      analysis: params?.settings?.['python.analysis'],
      pyright: params?.settings?.pyright,
    });
    refresh();
  });
  lsp.workspace.onDidChangeWorkspaceFolders(() => {
    session.apply({ kind: 'folders', uris: folderUris() });
    refresh();
  });
  return (options) => {
    const { python, ...rest } = isRecord(options) ? options : {};
    initial = merge(Object.fromEntries(INITIAL_KEYS.map((key) => [key, rest[key]])), python);
    session.apply({ kind: 'folders', uris: folderUris() }, changeOf(undefined));
  };
}

/** Later layers win, key by key, within the tables too. Editors give null or an empty string for "not set". */
function merge(...layers: unknown[]): PythonSettings {
  const records = layers.filter(isRecord);
  const isSet = ([key, value]: [string, unknown]): boolean => !TABLES.includes(key) && (value ?? '') !== '';
  const merged = Object.fromEntries(records.flatMap((layer) => Object.entries(layer).filter(isSet)));
  for (const key of TABLES) {
    const tables = records.map((layer) => layer[key]).filter(isRecord);
    if (tables.length > 0) merged[key] = merge(...tables);
  }
  return merged;
}

/** Expands `${workspaceFolder:name}`. Only the client knows the folders' names. */
function withFoldersNamed(settings: PythonSettings, folders: readonly WorkspaceFolder[]): PythonSettings {
  const pathOf = (written: string, name: string): string => {
    const folder = folders.find((each) => each.name === name);
    return (folder && filePathOf(folder.uri)) ?? written;
  };
  return JSON.parse(JSON.stringify(settings), (_, value) =>
    typeof value === 'string' ? value.replace(/\$\{workspaceFolder:([^}]+)\}/g, pathOf) : value,
  );
}
