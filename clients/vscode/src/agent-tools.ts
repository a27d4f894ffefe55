// Offers `typewell mcp` to the editor's agents, a server for each folder. The editor starts one when an agent wants it.
import { type Event, type McpServerDefinitionProvider, McpStdioServerDefinition, type Uri, workspace } from 'vscode';
import { expand, selectEditorSettings } from '../../../src/python/modules/settings/editor-settings.js';
import type { Settings } from './settings.js';

export class AgentTools implements McpServerDefinitionProvider {
  readonly onDidChangeMcpServerDefinitions: Event<void>;

  constructor(
    private readonly executable: string,
    private readonly version: string,
    private readonly settings: Settings,
  ) {
    this.onDidChangeMcpServerDefinitions = settings.onDidChange;
  }

  provideMcpServerDefinitions(): McpStdioServerDefinition[] {
    const folders = workspace.isTrusted ? (workspace.workspaceFolders ?? []) : [];
    return folders.map(({ name, uri }) => {
      const definition = new McpStdioServerDefinition(
        folders.length > 1 ? `Typewell (${name})` : 'Typewell',
        process.execPath,
        [this.executable, 'mcp', ...this.#interpreterFlag(uri), uri.fsPath],
        { ELECTRON_RUN_AS_NODE: '1' },
        this.version,
      );
      definition.cwd = uri;
      return definition;
    });
  }

  /** So that agents see the packages that the editor does. */
  #interpreterFlag(folder: Uri): string[] {
    const { pythonPath } = selectEditorSettings(this.settings.pythonSection(folder));
    // The Python extension says `python` when nothing is selected.
    if (!pythonPath || pythonPath === 'python') return [];
    return [`--python=${expand(pythonPath, { variables: process.env }, folder.fsPath)}`];
  }
}
