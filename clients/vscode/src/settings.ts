// What the user has chosen, as the `python` section that the server asks for.
import { PVSC_EXTENSION_ID, type PythonExtension } from '@vscode/python-extension';
import { Disposable, EventEmitter, extensions, type LogOutputChannel, type Uri, workspace } from 'vscode';

type Table = Readonly<Record<string, unknown>>;

export class Settings {
  readonly #changed = new EventEmitter<void>();
  /** Also when the workspace gains trust or folders. */
  readonly onDidChange = this.#changed.event;
  readonly #subscriptions: Disposable[];
  #environments: PythonExtension['environments'] | undefined;

  constructor(output: LogOutputChannel) {
    const follow = (): Promise<void> =>
      this.#followPythonExtension().catch((error) => output.warn(`The Python extension did not start: ${error}`));
    this.#subscriptions = [
      this.#changed,
      workspace.onDidChangeConfiguration((change) => {
        if (change.affectsConfiguration('typewell') || change.affectsConfiguration('python')) this.#changed.fire();
      }),
      workspace.onDidChangeWorkspaceFolders(() => this.#changed.fire()),
      workspace.onDidGrantWorkspaceTrust(() => {
        this.#changed.fire();
        void follow();
      }),
      extensions.onDidChange(follow),
    ];
    void follow();
  }

  get wantsLanguageServer(): boolean {
    return chosenIn('typewell').languageServer !== false;
  }

  /** Ours overrule those of the same names under `python.analysis`. */
  pythonSection(scope?: Uri): Table {
    const { python, languageServer: _, ...analysis } = chosenIn('typewell', scope);
    const selected = this.#environments?.getActiveEnvironmentPath(scope).path;
    return merge(chosenIn('python', scope), { analysis, pythonPath: python || selected });
  }

  dispose(): void {
    Disposable.from(...this.#subscriptions).dispose();
  }

  /** Nothing waits for this: that extension can take seconds to start. */
  async #followPythonExtension(): Promise<void> {
    if (!workspace.isTrusted) return;
    const python = await extensions.getExtension<PythonExtension>(PVSC_EXTENSION_ID)?.activate();
    if (!python || this.#environments) return;
    this.#environments = python.environments;
    this.#subscriptions.push(python.environments.onDidChangeActiveEnvironmentPath(() => this.#changed.fire()));
    this.#changed.fire();
  }
}

/** Without the defaults, since Pylance's would switch checking off. A workspace has a say only once it is trusted. */
function chosenIn(section: string, scope?: Uri): Table {
  const levels = workspace.getConfiguration(undefined, scope).inspect(section);
  const ofWorkspace = workspace.isTrusted ? [levels?.workspaceValue, levels?.workspaceFolderValue] : [];
  return [levels?.globalValue, ...ofWorkspace].filter(isTable).reduce(merge, {});
}

function merge(lower: Table, upper: Table): Table {
  const entries = Object.entries(upper).map(([key, value]) => {
    const below = lower[key];
    return [key, isTable(below) && isTable(value) ? merge(below, value) : (value ?? below)];
  });
  return { ...lower, ...Object.fromEntries(entries) };
}

function isTable(value: unknown): value is Table {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
