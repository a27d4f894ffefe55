// The extension's entry point. It knows nothing of Python's typing: it starts the server and shows what that says.

import { commands, type ExtensionContext, lm, window, workspace } from 'vscode';
import { AgentTools } from './agent-tools.js';
import { EnvironmentView } from './environment-view.js';
import { explainType } from './explain-type.js';
import { Pylance } from './pylance.js';
import { Server } from './server.js';
import { Settings } from './settings.js';

let server: Server | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  const executable = context.asAbsolutePath('product/bin/typewell.js');
  const output = window.createOutputChannel('Typewell', { log: true });
  const settings = new Settings(output);
  server = new Server(executable, settings, output);
  const view = new EnvironmentView(server);
  const tools = new AgentTools(executable, context.extension.packageJSON.version, settings);
  const pylance = new Pylance(executable);

  context.subscriptions.push(
    output,
    settings,
    view,
    workspace.registerTextDocumentContentProvider(EnvironmentView.scheme, view),
    lm.registerMcpServerDefinitionProvider('typewell', tools),
    commands.registerCommand('typewell.restart', () => server?.restart()),
    commands.registerCommand('typewell.showEnvironment', () => view.show()),
    commands.registerCommand('typewell.explainType', () => server && explainType(server)),
    commands.registerCommand('typewell.showOutput', () => output.show()),
    commands.registerCommand('typewell.servePylance', () => pylance.serve()),
    commands.registerCommand('typewell.leavePylance', () => pylance.leave()),
  );
  await Promise.all([server.restart(), pylance.followUpdate()]);
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
