// The environment of the active Python file: in the status bar, and in full as a read-only document.
import { basename } from 'node:path';
import {
  Disposable,
  EventEmitter,
  languages,
  StatusBarAlignment,
  type TextDocumentContentProvider,
  ThemeColor,
  Uri,
  window,
  workspace,
} from 'vscode';
import { describeProblem } from '../../../src/python/modules/problem.js';
import type { ProjectData } from '../../../src/python/workspace/project-data.js';
import type { Server } from './server.js';

export class EnvironmentView implements TextDocumentContentProvider {
  static readonly scheme = 'typewell';
  readonly #changed = new EventEmitter<Uri>();
  readonly onDidChange = this.#changed.event;
  readonly #item = window.createStatusBarItem('environment', StatusBarAlignment.Right, 100);
  readonly #subscriptions: Disposable;
  #latestUpdate = 0;

  constructor(private readonly server: Server) {
    this.#item.name = 'Typewell';
    const update = (): Promise<void> => this.#update();
    this.#subscriptions = Disposable.from(
      this.#item,
      this.#changed,
      server.onDidChange(update),
      window.onDidChangeActiveTextEditor(update),
      // A file whose language is changed is opened anew.
      workspace.onDidOpenTextDocument(update),
      // When an environment comes or goes on the disk, the open files are checked again.
      languages.onDidChangeDiagnostics(({ uris }) => {
        if (uris.some((uri) => String(uri) === String(activePythonFile()))) void update();
      }),
    );
  }

  async show(): Promise<void> {
    const subject = activePythonFile() ?? workspace.workspaceFolders?.[0]?.uri;
    if (!subject) return void window.showInformationMessage('Open a Python file or a folder first.');
    const report = Uri.from({ scheme: EnvironmentView.scheme, path: 'Typewell environment', query: String(subject) });
    this.#changed.fire(report);
    await window.showTextDocument(report);
  }

  async provideTextDocumentContent({ query }: Uri): Promise<string> {
    const project = await this.server.environmentOf(Uri.parse(query));
    return project ? reportOf(project) : `Typewell's language server is ${this.server.state}.\n`;
  }

  dispose(): void {
    this.#subscriptions.dispose();
  }

  async #update(): Promise<void> {
    const ticket = ++this.#latestUpdate;
    const file = activePythonFile();
    const { state } = this.server;
    if (!file || state === 'off') return this.#item.hide();
    if (state === 'starting') return this.#display('$(loading~spin) Typewell', 'Starting', 'showOutput');
    if (state === 'stopped') return this.#display('Typewell: stopped', 'Click to restart', 'restart', 'error');
    // If the server has just died, its change of state brings another update.
    const project = await this.server.environmentOf(file).catch(() => undefined);
    if (!project || ticket !== this.#latestUpdate) return;
    const { environment, pythonVersion, problems } = project;
    // `$(` would start an icon.
    const name = environment ? basename(environment.prefix).replaceAll('$(', '\\$(') : 'no environment';
    const tooltip = [environmentLineOf(project), ...problems.map(describeProblem)].join('\n');
    this.#display(`Typewell: ${pythonVersion} (${name})`, tooltip, 'showEnvironment', problems[0] && 'warning');
  }

  #display(text: string, tooltip: string, command: string, alert?: 'warning' | 'error'): void {
    const backgroundColor = alert && new ThemeColor(`statusBarItem.${alert}Background`);
    Object.assign(this.#item, { text, tooltip, command: `typewell.${command}`, backgroundColor });
    this.#item.show();
  }
}

function activePythonFile(): Uri | undefined {
  const document = window.activeTextEditor?.document;
  return document?.languageId === 'python' ? document.uri : undefined;
}

function reportOf(project: ProjectData): string {
  const { root, settingsFile, pythonVersion, pythonPlatform, reasons, searchPaths, problems } = project;
  const paths = searchPaths.map(({ path, reason }) => explained(path, reason));
  return [
    `Root         ${explained(root, reasons.root)}`,
    `Settings     ${settingsFile ?? 'none'}`,
    `Environment  ${environmentLineOf(project)}`,
    `Version      ${explained(pythonVersion, reasons.pythonVersion)}`,
    `Platform     ${explained(pythonPlatform, reasons.pythonPlatform)}`,
    ...listOf('Problems', problems.map(describeProblem)),
    ...listOf('Search paths', paths),
    '',
  ].join('\n');
}

function environmentLineOf({ environment }: ProjectData): string {
  return environment ? explained(environment.prefix, environment.reason) : 'none  (no Python was found)';
}

function listOf(title: string, items: readonly string[]): string[] {
  return items.length > 0 ? ['', title, ...items.map((item) => `  ${item}`)] : [];
}

function explained(value: string, reason: string): string {
  return reason ? `${value}  (${reason})` : value;
}
