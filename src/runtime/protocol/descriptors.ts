// A descriptor for each `aws/` method, for clients and servers that use `vscode-jsonrpc`. The hosts do not load this.
import type { EncryptedChatParams } from '@aws/language-server-runtimes-types';
import {
  ProtocolNotificationType,
  ProtocolNotificationType0,
  ProtocolRequestType,
  ProtocolRequestType0,
  RequestType,
} from 'vscode-languageserver-protocol';
import type { Notifications, ParamsOf, Requests, ResultOf } from './methods.js';

function request<Method extends keyof Requests>(
  method: Method,
): ProtocolRequestType<ParamsOf<Method>, ResultOf<Method>, ResultOf<Method>, void, void> {
  return new ProtocolRequestType(method);
}

/** With an encryption key, the params hold one JWE and the result is another. */
function sealedRequest<Method extends keyof Requests>(
  method: Method,
): ProtocolRequestType<
  ParamsOf<Method> | EncryptedChatParams,
  ResultOf<Method> | string,
  ResultOf<Method> | string,
  void,
  void
> {
  return new ProtocolRequestType(method);
}

function notification<Method extends keyof Notifications>(
  method: Method,
): ProtocolNotificationType<Notifications[Method], void> {
  return new ProtocolNotificationType(method);
}

/** A request whose params may be sent by name or by position. */
export class AutoParameterStructuresProtocolRequestType<Params, Result, Partial, Failure, Options> extends RequestType<
  Params,
  Result,
  Failure
> {
  declare readonly _pr: Partial | undefined;
  declare readonly _options: Options | undefined;
}

export const activeEditorChangedNotificationType = notification('aws/chat/activeEditorChanged');
export const buttonClickRequestType = request('aws/chat/buttonClick');
export const chatOptionsUpdateType = notification('aws/chat/chatOptionsUpdate');
export const conversationClickRequestType = request('aws/chat/conversationClick');
export const createPromptNotificationType = notification('aws/chat/createPrompt');
export const endChatRequestType = request('aws/chat/endChat');
export const feedbackNotificationType = notification('aws/chat/feedback');
export const fileClickNotificationType = notification('aws/chat/fileClick');
export const filterContextCommandsRequestType = request('aws/chat/filterContextCommands');
export const followUpClickNotificationType = notification('aws/chat/followUpClick');
export const getSerializedChatRequestType = request('aws/chat/getSerializedChat');
export const infoLinkClickNotificationType = notification('aws/chat/infoLinkClick');
export const inlineChatResultNotificationType = notification('aws/chat/inlineChatResult');
export const insertToCursorPositionNotificationType = notification('aws/chat/insertToCursorPosition');
export const linkClickNotificationType = notification('aws/chat/linkClick');
export const listAvailableModelsRequestType = request('aws/chat/listAvailableModels');
export const listConversationsRequestType = request('aws/chat/listConversations');
export const listMcpServersRequestType = request('aws/chat/listMcpServers');
export const listRulesRequestType = request('aws/chat/listRules');
export const mcpServerClickRequestType = request('aws/chat/mcpServerClick');
export const openFileDialogRequestType = request('aws/chat/openFileDialog');
export const openTabRequestType = request('aws/chat/openTab');
export const onPinnedContextAddNotificationType = notification('aws/chat/pinnedContextAdd');
export const onPinnedContextRemoveNotificationType = notification('aws/chat/pinnedContextRemove');
export const promptInputOptionChangeNotificationType = notification('aws/chat/promptInputOptionChange');
export const readyNotificationType = notification('aws/chat/ready');
export const ruleClickRequestType = request('aws/chat/ruleClick');
export const chatRequestType = sealedRequest('aws/chat/sendChatPrompt');
export const quickActionRequestType = sealedRequest('aws/chat/sendChatQuickAction');
export const chatUpdateNotificationType = notification('aws/chat/sendChatUpdate');
export const contextCommandsNotificationType = notification('aws/chat/sendContextCommands');
export const inlineChatRequestType = sealedRequest('aws/chat/sendInlineChatPrompt');
export const pinnedContextNotificationType = notification('aws/chat/sendPinnedContext');
export const sourceLinkClickNotificationType = notification('aws/chat/sourceLinkClick');
export const subscriptionDetailsNotificationType = notification('aws/chat/subscription/details');
export const subscriptionUpgradeNotificationType = notification('aws/chat/subscription/upgrade');
export const tabAddNotificationType = notification('aws/chat/tabAdd');
export const tabBarActionRequestType = request('aws/chat/tabBarAction');
export const tabChangeNotificationType = notification('aws/chat/tabChange');
export const tabRemoveNotificationType = notification('aws/chat/tabRemove');
export const CheckDiagnosticsRequestType = request('aws/checkDiagnostics');
export const getConnectionMetadataRequestType = new ProtocolRequestType0<
  ResultOf<'aws/credentials/getConnectionMetadata'>,
  never,
  void,
  void
>('aws/credentials/getConnectionMetadata');
export const iamCredentialsDeleteNotificationType = new ProtocolNotificationType0<void>('aws/credentials/iam/delete');
export const iamCredentialsUpdateRequestType = request('aws/credentials/iam/update');
export const bearerCredentialsDeleteNotificationType = new ProtocolNotificationType0<void>(
  'aws/credentials/token/delete',
);
export const bearerCredentialsUpdateRequestType = request('aws/credentials/token/update');
export const didAppendFileNotificationType = notification('aws/didAppendFile');
export const didChangeDependencyPathsNotificationType = notification('aws/didChangeDependencyPaths');
export const didCopyFileNotificationType = notification('aws/didCopyFile');
export const didCreateDirectoryNotificationType = notification('aws/didCreateDirectory');
export const didRemoveFileOrDirNotificationType = notification('aws/didRemoveFileOrDirectory');
export const didWriteFileNotificationType = notification('aws/didWriteFile');
export const getConfigurationFromServerRequestType = request('aws/getConfigurationFromServer');
export const getIamCredentialRequestType = request('aws/identity/getIamCredential');
export const getMfaCodeRequestType = request('aws/identity/getMfaCode');
export const getSsoTokenRequestType = request('aws/identity/getSsoToken');
export const invalidateSsoTokenRequestType = request('aws/identity/invalidateSsoToken');
export const invalidateStsCredentialRequestType = request('aws/identity/invalidateStsCredential');
export const listProfilesRequestType = request('aws/identity/listProfiles');
export const ssoTokenChangedRequestType = notification('aws/identity/ssoTokenChanged');
export const stsCredentialChangedRequestType = notification('aws/identity/stsCredentialChanged');
export const updateProfileRequestType = request('aws/identity/updateProfile');
export const logInlineCompletionSessionResultsNotificationType = notification('aws/logInlineCompletionSessionResults');
export const openFileDiffNotificationType = notification('aws/openFileDiff');
export const openWorkspaceFileRequestType = request('aws/openWorkspaceFile');
export const selectWorkspaceItemRequestType = request('aws/selectWorkspaceItem');
export const ShowOpenDialogRequestType = request('aws/showOpenFileDialog');
export const ShowSaveFileDialogRequestType = request('aws/showSaveFileDialog');
export const editCompletionRequestType = request('aws/textDocument/editCompletion');
export const getSupplementalContextRequestType = request('aws/textDocument/getProjectContext');
export const inlineCompletionRequestType = request('aws/textDocument/inlineCompletion');
export const inlineCompletionWithReferencesRequestType = request('aws/textDocument/inlineCompletionWithReferences');
export const updateConfigurationRequestType = request('aws/updateConfiguration');
export const notificationFollowupRequestType = notification('aws/window/notificationFollowup');
export const showNotificationRequestType = notification('aws/window/showNotification');
export const telemetryNotificationType = notification('telemetry/event');
