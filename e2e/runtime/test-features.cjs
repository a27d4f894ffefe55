// A test of the kind that existing servers have. It must pass with either package.
const assert = require('node:assert/strict');
const sinon = require('ts-sinon').default;
const { TextDocument, CancellationToken } = require('@aws/language-server-runtimes/server-interface');
const { TestFeatures } = require('@aws/language-server-runtimes/testing');

const uri = 'file:///a.txt';
const events = [];

function server({ lsp, workspace, logging, credentialsProvider }) {
  const echo = async (params) => params;
  for (const on of [lsp.onCompletion, lsp.onDidFormatDocument, lsp.onSignatureHelp, lsp.onSemanticTokens]) on(echo);
  for (const on of [lsp.onExecuteCommand, lsp.onInlineCompletion, lsp.workspace.onUpdateConfiguration]) on(echo);
  lsp.extensions.onInlineCompletionWithReferences(echo);
  lsp.extensions.onLogInlineCompletionSessionResults(({ sessionId }) => events.push(sessionId));
  lsp.addInitializer(({ rootUri }) => events.push(rootUri));
  lsp.onInitialized(() => logging.log(`signed in: ${credentialsProvider.hasCredentials('bearer')}`));
  lsp.didChangeConfiguration(async () => events.push(await lsp.workspace.getConfiguration('mine')));
  lsp.onDidOpenTextDocument(() => events.push('opened'));
  lsp.onDidChangeTextDocument(() => events.push('changed'));
  lsp.onHover(async ({ textDocument }) => (await workspace.getTextDocument(textDocument.uri)).getText());
  return () => events.push('disposed');
}

async function main() {
  const features = new TestFeatures();
  features.credentialsProvider.hasCredentials.withArgs('bearer').returns(true);
  features.lsp.workspace.getConfiguration.resolves('configured');
  await features.initialize(server, { rootUri: 'root' }, CancellationToken.None);
  sinon.assert.calledOnceWithExactly(features.logging.log, 'signed in: true');
  assert.equal(features.lsp.getClientInitializeParams().rootUri, 'root');

  await features.openDocument(TextDocument.create(uri, 'text', 1, 'a')).doOpenTextDocument({ textDocument: { uri } });
  await features.simulateTyping(uri, 'bc');
  assert.equal(await features.doHover({ textDocument: { uri } }, CancellationToken.None), 'abc');
  const drivers =
    'Completion Format SignatureHelp SemanticTokens ExecuteCommand InlineCompletion InlineCompletionWithReferences UpdateConfiguration';
  for (const name of drivers.split(' ')) assert.deepEqual(await features[`do${name}`]({ name }), { name });
  await features.doLogInlineCompletionSessionResults({ sessionId: 'logged' });
  await features.doChangeConfiguration();
  features.dispose();
  assert.deepEqual(events, ['root', 'opened', 'changed', 'changed', 'logged', 'configured', 'disposed']);
}

main().then(() => console.log('passed'));
