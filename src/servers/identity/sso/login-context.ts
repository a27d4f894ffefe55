// What a login flow works with.
import type { GetSsoTokenProgress } from '../../../runtime/protocol/identity.js';
import type { SsoService } from './service.js';
import type { Session } from './session.js';

export interface LoginContext {
  session: Session;
  service: SsoService;
  clientName: string;
  editor: Editor;
  /** How long the user may take. */
  timeLimitMs: number;
  signal: AbortSignal;
}

/** The user, as reached through the client. */
export interface Editor {
  /** Resolves to whether the page was opened. */
  openInBrowser(url: string): Promise<boolean>;
  /** Resolves to whether the user chose the action. */
  confirm(message: string, action: string): Promise<boolean>;
  reportProgress(progress: GetSsoTokenProgress): Promise<void>;
}
