// What a server is, and everything that it is given.
import type { Platform, SDKInitializator } from '../environment.js';
import type { Tenant } from '../routing/tenant.js';
import type { Session } from '../session.js';
import type { Agent } from './agent.js';
import { type Chat, createChat } from './chat.js';
import type { CredentialsProvider } from './credentials.js';
import { createIdentityManagement, type IdentityManagement } from './identity-management.js';
import { createLsp, type Lsp } from './lsp.js';
import { createNotification, type Notification } from './notification.js';
import type { Logging, Telemetry } from './reporting.js';
import { createWorkspace, type Workspace } from './workspace.js';

/** Registers its handlers, and returns the function that disposes of it. That function may be asynchronous. */
export type Server = (features: Features) => () => unknown;

export interface Features {
  lsp: Lsp;
  workspace: Workspace;
  logging: Logging;
  telemetry: Telemetry;
  credentialsProvider: CredentialsProvider;
  atxCredentialsProvider?: CredentialsProvider;
  chat: Chat;
  notification: Notification;
  identityManagement: IdentityManagement;
  agent: Agent;
  runtime: Runtime;
  sdkInitializator: SDKInitializator;
}

export interface Runtime {
  serverInfo: ServerInfo;
  platform: Platform;
  /** An environment variable, or in a web worker an entry of the host's `configuration`. */
  getConfiguration(key: string): string | undefined;
  getAtxCredentialsProvider(): CredentialsProvider;
}

export interface ServerInfo {
  name: string;
  version?: string;
}

export interface RuntimeProps extends ServerInfo {
  servers: Server[];
}

export function createFeatures(session: Session, tenant: Tenant): Features {
  const { credentials, environment, reporter } = session;
  const port = session.portFor(tenant);
  const atxCredentialsProvider = credentials.provider('atx');
  return {
    lsp: createLsp(port, tenant, session),
    workspace: createWorkspace(port, session),
    logging: reporter.logging(),
    telemetry: reporter.telemetry(port),
    credentialsProvider: credentials.provider('main'),
    atxCredentialsProvider,
    chat: createChat(port),
    notification: createNotification(port, tenant, session),
    identityManagement: createIdentityManagement(port),
    agent: session.agent,
    runtime: {
      serverInfo: session.serverInfo,
      platform: environment.platform,
      getConfiguration: (key) => environment.getConfiguration(key),
      getAtxCredentialsProvider: () => atxCredentialsProvider,
    },
    sdkInitializator: environment.sdkInitializator,
  };
}
