// Every member of the features that is simply a wire method, checked against a list written out from the protocol.

import { expect, test } from 'vitest';
import * as protocol from 'vscode-languageserver-protocol';
import { start, URI } from './harness.js';

const PARAMS = { textDocument: { uri: URI }, command: 'go', section: 'mine', changes: [], marker: 1 };
const DECLARED = {
  capabilities: { executeCommandProvider: { commands: ['go'] } },
  awsServerCapabilities: { configurationProvider: { sections: ['mine'] } },
};

/** Lines of "member method". */
const table = (text: string) =>
  text
    .trim()
    .split('\n')
    .map((line) => line.trim().split(' '));

async function startWith(path: string) {
  const { client, features } = await start({}, DECLARED);
  return { client, member: path.split('.').reduce((owner, key) => owner[key], features) };
}

test.each(
  table(`
  lsp.onCompletion textDocument/completion
  lsp.onHover textDocument/hover
  lsp.onSignatureHelp textDocument/signatureHelp
  lsp.onDidFormatDocument textDocument/formatting
  lsp.onSemanticTokens textDocument/semanticTokens/full
  lsp.onExecuteCommand workspace/executeCommand
  lsp.onInlineCompletion aws/textDocument/inlineCompletion
  lsp.onEditCompletion aws/textDocument/editCompletion
  lsp.onGetSupplementalContext aws/textDocument/getProjectContext
  lsp.extensions.onEditCompletion aws/textDocument/editCompletion
  lsp.extensions.onGetSupplementalContext aws/textDocument/getProjectContext
  lsp.extensions.onInlineCompletionWithReferences aws/textDocument/inlineCompletionWithReferences
  lsp.extensions.onGetConfigurationFromServer aws/getConfigurationFromServer
  chat.onChatPrompt aws/chat/sendChatPrompt
  chat.onInlineChatPrompt aws/chat/sendInlineChatPrompt
  chat.onQuickAction aws/chat/sendChatQuickAction
  chat.onEndChat aws/chat/endChat
  chat.onButtonClick aws/chat/buttonClick
  chat.onTabBarAction aws/chat/tabBarAction
  chat.onOpenFileDialog aws/chat/openFileDialog
  chat.onListConversations aws/chat/listConversations
  chat.onConversationClick aws/chat/conversationClick
  chat.onListRules aws/chat/listRules
  chat.onRuleClick aws/chat/ruleClick
  chat.onListMcpServers aws/chat/listMcpServers
  chat.onMcpServerClick aws/chat/mcpServerClick
  chat.onListAvailableModels aws/chat/listAvailableModels
  chat.onFilterContextCommands aws/chat/filterContextCommands
  identityManagement.onListProfiles aws/identity/listProfiles
  identityManagement.onUpdateProfile aws/identity/updateProfile
  identityManagement.onGetSsoToken aws/identity/getSsoToken
  identityManagement.onInvalidateSsoToken aws/identity/invalidateSsoToken
  identityManagement.onGetIamCredential aws/identity/getIamCredential
  identityManagement.onInvalidateStsCredential aws/identity/invalidateStsCredential
`),
)('%s answers %s', async (path, method) => {
  const { client, member } = await startWith(path);
  member((params) => ({ got: params }));
  expect(await client.request(method, PARAMS)).toEqual({ got: PARAMS });
  if (/^aws\/(chat|getConf)/.test(method)) expect(await client.request(method, [PARAMS])).toEqual({ got: PARAMS });
});

test.each(
  table(`
  lsp.onInitialized initialized
  lsp.didChangeConfiguration workspace/didChangeConfiguration
  lsp.onDidSaveTextDocument textDocument/didSave
  lsp.onDidCloseTextDocument textDocument/didClose
  lsp.workspace.onDidChangeWatchedFiles workspace/didChangeWatchedFiles
  lsp.workspace.onDidCreateFiles workspace/didCreateFiles
  lsp.workspace.onDidDeleteFiles workspace/didDeleteFiles
  lsp.workspace.onDidRenameFiles workspace/didRenameFiles
  lsp.extensions.onLogInlineCompletionSessionResults aws/logInlineCompletionSessionResults
  lsp.extensions.onDidChangeDependencyPaths aws/didChangeDependencyPaths
  telemetry.onClientTelemetry telemetry/event
  chat.onReady aws/chat/ready
  chat.onSendFeedback aws/chat/feedback
  chat.onTabAdd aws/chat/tabAdd
  chat.onTabChange aws/chat/tabChange
  chat.onTabRemove aws/chat/tabRemove
  chat.onLinkClick aws/chat/linkClick
  chat.onInfoLinkClick aws/chat/infoLinkClick
  chat.onSourceLinkClick aws/chat/sourceLinkClick
  chat.onFollowUpClicked aws/chat/followUpClick
  chat.onFileClicked aws/chat/fileClick
  chat.onCodeInsertToCursorPosition aws/chat/insertToCursorPosition
  chat.onCreatePrompt aws/chat/createPrompt
  chat.onInlineChatResult aws/chat/inlineChatResult
  chat.onPromptInputOptionChange aws/chat/promptInputOptionChange
  chat.onPinnedContextAdd aws/chat/pinnedContextAdd
  chat.onPinnedContextRemove aws/chat/pinnedContextRemove
  chat.onActiveEditorChanged aws/chat/activeEditorChanged
  chat.onSubscriptionUpgrade aws/chat/subscription/upgrade
`),
)('%s hears %s', async (path, method) => {
  const { client, member } = await startWith(path);
  const heard = new Promise((resolve) => member(resolve));
  client.notify(method, PARAMS);
  expect(await heard).toEqual(PARAMS);
});

test.each(
  table(`
  lsp.workspace.applyWorkspaceEdit workspace/applyEdit
  lsp.workspace.selectWorkspaceItem aws/selectWorkspaceItem
  lsp.workspace.openWorkspaceFile aws/openWorkspaceFile
  lsp.window.showMessageRequest window/showMessageRequest
  lsp.window.showDocument window/showDocument
  lsp.window.showSaveFileDialog aws/showSaveFileDialog
  lsp.window.showOpenDialog aws/showOpenFileDialog
  lsp.window.checkDiagnostics aws/checkDiagnostics
  chat.openTab aws/chat/openTab
  chat.getSerializedChat aws/chat/getSerializedChat
  identityManagement.sendGetMfaCode aws/identity/getMfaCode
`),
)('%s asks %s', async (path, method) => {
  const { client, member } = await startWith(path);
  client.onRequest(method, (params) => ({ got: params }));
  expect(await member(PARAMS)).toEqual({ got: PARAMS });
});

test.each(
  table(`
  lsp.publishDiagnostics textDocument/publishDiagnostics
  lsp.workspace.openFileDiff aws/openFileDiff
  lsp.window.showMessage window/showMessage
  telemetry.emitMetric telemetry/event
  chat.sendChatUpdate aws/chat/sendChatUpdate
  chat.chatOptionsUpdate aws/chat/chatOptionsUpdate
  chat.sendContextCommands aws/chat/sendContextCommands
  chat.sendPinnedContext aws/chat/sendPinnedContext
  chat.sendSubscriptionDetails aws/chat/subscription/details
  identityManagement.sendSsoTokenChanged aws/identity/ssoTokenChanged
  identityManagement.sendStsCredentialChanged aws/identity/stsCredentialChanged
`),
)('%s sends %s', async (path, method) => {
  const { client, member } = await startWith(path);
  member(PARAMS);
  expect(await client.waitFor(method)).toEqual(PARAMS);
});

test('a filter that comes as a notification is answered by one', async () => {
  const { client, chat } = await start();
  chat.onFilterContextCommands(() => ({ contextCommandGroups: [] }));
  client.notify('aws/chat/filterContextCommands', { tabId: 't', searchTerm: 'x' });
  expect(await client.waitFor('aws/chat/sendContextCommands')).toEqual({ contextCommandGroups: [] });
});

test('getConfiguration gives the one section', async () => {
  const { lsp } = await start({ settings: { python: { path: '/bin/python' } } });
  expect(await lsp.workspace.getConfiguration('python.path')).toBe('/bin/python');
});

test("every request of LSP's library can be handled or sent by its descriptor, even with two servers", async () => {
  const requests = Object.entries(protocol).filter(([name, value]) => name.endsWith('Request') && value.type);
  const others = requests.map(([, value]) => value).filter(({ method }) => !/^(initialize|shutdown)$/.test(method));
  expect(others.length).toBeGreaterThan(60);
  let second: typeof lsp;
  const capture = (features) => {
    second = features.lsp;
    return () => {};
  };
  const { client, lsp } = await start({ servers: [capture] }, DECLARED);
  for (const { type, method, messageDirection } of others) {
    const isIncoming = messageDirection === 'clientToServer';
    (isIncoming ? lsp : client).onRequest(type, () => ({ items: [], from: method }));
    const reply = await (isIncoming ? client.request(type, PARAMS) : lsp.sendRequest(type, PARAMS));
    expect(reply.from).toBe(method);
    if (isIncoming) second.onRequest(type, () => null);
  }
});
