// The client's folders, and its `python` settings. Those come in three ways, of which the later win: as
// `initializationOptions`, pushed in a notification, and pulled with `workspace/configuration`.
import type { Features } from '../../runtime/server-interface.js';
import { isRecord } from '../../runtime/transport/channel.js';
import { endsWithin } from '../../runtime/transport/scheduling.js';
import type { Change, PythonSettings } from '../changes.js';
import type { Session } from '../session.js';

/** How long requests wait for a client that is slow to give its settings. Late ones still count when they come. */
const PATIENCE_MS = 2000;
const SECTIONS = ['python', 'python.analysis'];
/** What `initializationOptions` may hold of the `python` section, beside the options of the runtime. */
const INITIAL_KEYS = ['pythonPath', 'defaultInterpreterPath', 'venvPath', 'venv', 'analysis'];

/** Returns the function to call with the `initializationOptions`. */
export function followSettings({ lsp, workspace }: Features, session: Session): (options: unknown) => void {
  let initial: PythonSettings = {};
  let pushed: PythonSettings = {};
  let latestPull = 0;

  const folderUris = (): string[] => workspace.getAllWorkspaceFolders().map(({ uri }) => uri);
  const canPull = (): boolean => lsp.getClientInitializeParams()?.capabilities.workspace?.configuration === true;

  async function pull(): Promise<void> {
    const ticket = ++latestPull;
    const scopes = [undefined, ...folderUris()];
    const items = scopes.flatMap((scopeUri) => SECTIONS.map((section) => ({ section, scopeUri })));
    const answers: unknown[] | null = await lsp.sendRequest('workspace/configuration', { items }).catch(() => null);
    if (ticket !== latestPull) return;
    const changes = scopes.map((uri, index): Change => {
      const [python, analysis] = [answers?.[2 * index], answers?.[2 * index + 1]];
      return { kind: 'settings', uri, python: merge(initial, pushed, python, { analysis }) };
    });
    session.apply(...changes);
  }

  function refresh(): void {
    if (canPull()) session.holdUntil(endsWithin(PATIENCE_MS, pull()));
    else session.apply({ kind: 'settings', uri: undefined, python: merge(initial, pushed) });
  }

  lsp.onInitialized(refresh);
  lsp.didChangeConfiguration((params) => {
    pushed = merge(params?.settings?.python, { analysis: params?.settings?.['python.analysis'] });
    refresh();
  });
  lsp.workspace.onDidChangeWorkspaceFolders(() => {
    session.apply({ kind: 'folders', uris: folderUris() });
    refresh();
  });
  return (options) => {
    const { python, ...rest } = isRecord(options) ? options : {};
    initial = merge(Object.fromEntries(INITIAL_KEYS.map((key) => [key, rest[key]])), python);
    session.apply({ kind: 'folders', uris: folderUris() }, { kind: 'settings', uri: undefined, python: initial });
  };
}

/** Later layers win, key by key, within `analysis` too. Editors give null or an empty string for "not set". */
function merge(...layers: unknown[]): PythonSettings {
  const records = layers.filter(isRecord);
  const isSet = ([key, value]: [string, unknown]): boolean => key !== 'analysis' && (value ?? '') !== '';
  const merged = Object.fromEntries(records.flatMap((layer) => Object.entries(layer).filter(isSet)));
  const analyses = records.map((layer) => layer.analysis).filter(isRecord);
  return analyses.length > 0 ? { ...merged, analysis: merge(...analyses) } : merged;
}
