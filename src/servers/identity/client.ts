// What a login needs of the language client: its name, and its user.
import {
  type GetMfaCodeParams,
  type GetMfaCodeResult,
  type GetSsoTokenProgress,
  GetSsoTokenProgressToken,
  GetSsoTokenProgressType,
} from '../../runtime/protocol/identity.js';
import type { Features, InitializeParams } from '../../runtime/server-interface.js';

/** The user, as reached through the client. */
export interface Editor {
  /** Resolves to whether the page was opened. */
  openInBrowser(url: string): Promise<boolean>;
  /** Resolves to whether the user chose the action. */
  confirm(message: string, action: string): Promise<boolean>;
  reportProgress(progress: GetSsoTokenProgress): Promise<void>;
  askForMfaCode(params: GetMfaCodeParams): Promise<Partial<GetMfaCodeResult> | null>;
}

/** `MessageType.Info`, without loading the LSP library for it. */
const INFO = 3;

/** The name that AWS shows the user when it asks for consent. */
export function clientNameOf(params: InitializeParams | undefined): string {
  const extension = params?.initializationOptions?.aws?.clientInfo?.extension;
  return extension?.name || params?.clientInfo?.name || 'AWS Development Tools';
}

export function editorOf({ lsp, identityManagement }: Features): Editor {
  return {
    async openInBrowser(uri) {
      try {
        return (await lsp.window.showDocument({ uri, external: true }))?.success !== false;
      } catch {
        // The client does not implement `window/showDocument`.
        return false;
      }
    },
    async confirm(message, title) {
      return Boolean(await lsp.window.showMessageRequest({ type: INFO, message, actions: [{ title }] }));
    },
    reportProgress: (progress) => lsp.sendProgress(GetSsoTokenProgressType, GetSsoTokenProgressToken, progress),
    askForMfaCode: (params) => identityManagement.sendGetMfaCode(params),
  };
}
