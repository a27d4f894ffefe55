// The methods beyond LSP, other than those of chat and identity.
import type * as aws from '@aws/language-server-runtimes-types';
import type * as lsp from 'vscode-languageserver-protocol';
import type { Untyped } from './methods.js';
import type { NotificationFollowupParams, NotificationParams } from './notification.js';

type InlineCompletions = lsp.InlineCompletionList | lsp.InlineCompletionItem[] | null;

export interface ExtensionRequests {
  'aws/textDocument/inlineCompletion': [AwsInlineCompletionParams, InlineCompletions];
  'aws/textDocument/editCompletion': [
    InlineCompletionWithReferencesParams,
    InlineCompletions | CompletionsWithReferences,
  ];
  'aws/textDocument/inlineCompletionWithReferences': [InlineCompletionWithReferencesParams, CompletionsWithReferences];
  'aws/textDocument/getProjectContext': [GetSupplementalContextParams, SupplementalContextItem[] | null];
  'aws/getConfigurationFromServer': [GetConfigurationFromServerParams, Untyped];
  'aws/updateConfiguration': [UpdateConfigurationParams, null];
  'aws/selectWorkspaceItem': [aws.SelectWorkspaceItemParams, aws.SelectWorkspaceItemResult];
  'aws/openWorkspaceFile': [aws.OpenWorkspaceFileParams, aws.OpenWorkspaceFileResult];
  'aws/showSaveFileDialog': [aws.ShowSaveFileDialogParams, aws.ShowSaveFileDialogResult];
  'aws/showOpenFileDialog': [aws.ShowOpenDialogParams, aws.ShowOpenDialogResult];
  'aws/checkDiagnostics': [aws.CheckDiagnosticsParams, aws.CheckDiagnosticsResult];
  'aws/credentials/iam/update': [aws.UpdateCredentialsParams, null];
  'aws/credentials/token/update': [aws.UpdateCredentialsParams & { credentialkey?: string }, null];
  'aws/credentials/getConnectionMetadata': [undefined, aws.ConnectionMetadata];
  /** In a web worker: text by path or file URI, with null to delete. */
  'memoryFiles/write': [{ files: Record<string, string | null> }, null];
  'memoryFiles/read': [{ path: string }, string | null];
}

export interface ExtensionNotifications {
  'aws/logInlineCompletionSessionResults': aws.LogInlineCompletionSessionResultsParams;
  'aws/didChangeDependencyPaths': aws.DidChangeDependencyPathsParams;
  'aws/openFileDiff': aws.OpenFileDiffParams;
  'aws/didWriteFile': aws.FileParams;
  'aws/didAppendFile': aws.FileParams;
  'aws/didCreateDirectory': aws.FileParams;
  'aws/didRemoveFileOrDirectory': aws.FileParams;
  'aws/didCopyFile': aws.CopyFileParams;
  'aws/window/showNotification': NotificationParams;
  'aws/window/notificationFollowup': NotificationFollowupParams;
  'aws/credentials/iam/delete': undefined;
  'aws/credentials/token/delete': undefined;
}

type CompletionsWithReferences =
  aws.InlineCompletionListWithReferences | aws.InlineCompletionItemWithReferences[] | null;

/** LSP's library renumbered `triggerKind` from 0 and 1 to 1 and 2, and these methods' users have either version. */
export interface AwsInlineCompletionParams extends Omit<lsp.InlineCompletionParams, 'context'> {
  context: Omit<lsp.InlineCompletionContext, 'triggerKind'> & { triggerKind: Untyped };
}

export interface InlineCompletionWithReferencesParams extends AwsInlineCompletionParams, lsp.PartialResultParams {
  documentChangeParams?: lsp.DidChangeTextDocumentParams;
  openTabFilepaths?: string[];
  fileContextOverride?: {
    leftFileContent: string;
    rightFileContent: string;
    filename: string;
    fileUri?: string;
    programmingLanguage: string;
  };
}

export interface GetSupplementalContextParams {
  filePath: string;
}

export interface SupplementalContextItem {
  content: string;
  filePath: string;
  score?: number;
}

export interface GetConfigurationFromServerParams {
  section: string;
}

export interface UpdateConfigurationParams {
  section: string;
  settings: Untyped;
}
