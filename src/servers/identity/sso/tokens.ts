// `getSsoToken` and `invalidateSsoToken`: the cached token if it will do, else a login.
import type { AuthorizationFlowKind, GetSsoTokenOptions } from '../../../runtime/protocol/identity.js';
import type { Editor } from '../client.js';
import { type ErrorCode, IdentityError } from '../errors.js';
import { Turns } from '../waiting.js';
import { registrationFile, type Token } from './cache.js';
import { login } from './login.js';
import { SsoService } from './service.js';
import { type KeeperSettings, TokenKeeper, type TokenRequest } from './token-keeper.js';

export interface TokenSettings extends KeeperSettings {
  loginMs: number;
  editor: Editor;
  clientName(): string;
}

const MENDED_BY_LOGIN: readonly ErrorCode[] = [
  'E_INVALID_SSO_TOKEN',
  'E_SSO_TOKEN_EXPIRED',
  'E_CANNOT_REFRESH_SSO_TOKEN',
];

export class Tokens {
  readonly #keeper: TokenKeeper;
  readonly #logins = new Turns();

  constructor(private readonly settings: TokenSettings) {
    this.#keeper = new TokenKeeper(settings);
  }

  async get(request: TokenRequest, options: GetSsoTokenOptions | undefined, signal: AbortSignal): Promise<Token> {
    const flow = options?.authorizationFlow ?? 'Pkce';
    if (flow !== 'Pkce' && flow !== 'DeviceCode') {
      throw new IdentityError('E_CANNOT_CREATE_SSO_TOKEN', 'The authorizationFlow must be Pkce or DeviceCode.');
    }
    if (options?.loginOnInvalidToken === false) return this.#keeper.current(request);
    // Requests that arrive together open one browser, but a user stuck in one flow can still try the other.
    return this.#logins.take(`${flow} ${request.session.name}`, async () => {
      signal.throwIfAborted();
      try {
        return await this.#keeper.current(request);
      } catch (error) {
        if (!(error instanceof IdentityError && MENDED_BY_LOGIN.includes(error.code))) throw error;
        return this.#login(request, flow, signal);
      }
    });
  }

  async invalidate(id: unknown): Promise<void> {
    if (typeof id !== 'string' || id === '') {
      throw new IdentityError('E_INVALID_SSO_SESSION', 'The ssoTokenId must be the id of a token.');
    }
    await this.#keeper.invalidate(id);
  }

  async #login(request: TokenRequest, flow: AuthorizationFlowKind, signal: AbortSignal): Promise<Token> {
    const { session } = request;
    const { directory, editor, loginMs } = this.settings;
    const clientName = this.settings.clientName();
    const service = new SsoService(this.settings.service, session);
    const context = { session, service, clientName, editor, timeLimitMs: loginMs, signal };
    const token = await login(context, flow, registrationFile(directory, session, clientName));
    await this.#keeper.adopt(request, token);
    return token;
  }
}
