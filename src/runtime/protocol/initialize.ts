// What the runtime adds to LSP's `initialize`.
import type { ChatOptions } from '@aws/language-server-runtimes-types';
import type * as lsp from 'vscode-languageserver-protocol';
import type { Untyped } from './methods.js';

export type LogLevel = 'error' | 'warn' | 'info' | 'log' | 'debug';

export interface InitializeParams extends lsp.InitializeParams {
  initializationOptions?: {
    [key: string]: Untyped;
    logLevel?: LogLevel;
    /** True keeps every metric from being sent. */
    telemetryOptOut?: boolean;
    aws?: AWSInitializationOptions;
  };
}

export interface InitializeResult extends lsp.InitializeResult {
  awsServerCapabilities?: AwsServerCapabilities;
}

/** One server's share of the result. */
export interface PartialInitializeResult<Experimental = Untyped> {
  /** The name is unique in a host, and needed in order to show notifications. */
  serverInfo?: { name: string };
  capabilities: PartialServerCapabilities<Experimental>;
  awsServerCapabilities?: AwsServerCapabilities;
  /** Keeps requests and events about other documents from this server. It is not sent to the client. */
  documentSelector?: DocumentPattern[];
}

/** A language id, or conditions that must all hold. `pattern` is a glob over the path. */
export type DocumentPattern = string | { language?: string; scheme?: string; pattern?: string };

/** The host has the last word on `positionEncoding` and on how text is synchronised. */
export type PartialServerCapabilities<Experimental = Untyped> = lsp.ServerCapabilities<Experimental>;

export interface AwsServerCapabilities {
  chatOptions?: ChatOptions;
  configurationProvider?: ConfigurationOptions;
}

export interface ConfigurationOptions {
  sections: string[];
}

export interface AWSInitializationOptions {
  clientInfo?: ExtendedClientInfo;
  /** The root of the servers' data folders. */
  clientDataFolder?: string;
  awsClientCapabilities?: {
    [key: string]: Untyped;
    window?: { notifications?: boolean; showSaveFileDialog?: boolean; showLogs?: boolean };
    textDocument?: { inlineCompletionWithReferences?: { inlineEditSupport?: boolean; endpointOverride?: string } };
  };
  contextConfiguration?: ContextConfiguration;
  region?: string;
}

export interface ExtendedClientInfo {
  name: string;
  version: string;
  extension: { name: string; version: string };
  clientId?: string;
}

export interface ContextConfiguration {
  workspaceIdentifier?: string;
  workspaceIndexConfiguration?: WorkspaceIndexConfiguration;
}

export interface WorkspaceIndexConfiguration {
  ignoreFilePatterns?: string[];
  fileExtensions?: string[];
}
