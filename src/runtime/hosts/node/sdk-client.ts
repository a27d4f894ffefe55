// `sdkInitializator` for a process: AWS SDK clients whose requests follow the user's proxy and certificate settings.
import type { NodeHttpHandler } from '@smithy/node-http-handler';
import type { SDKClientConstructorV3 } from '../../environment.js';
import { isRecord } from '../../transport/channel.js';

export type Variables = Readonly<Record<string, string | undefined>>;

export function createSdkClient<Client, Config>(
  Constructor: SDKClientConstructorV3<Client, Config>,
  config: Config,
  variables: Variables,
): Client {
  // Plain options, such as timeouts, carry over. A ready-made handler is replaced.
  const given = (config as { requestHandler?: unknown } | undefined)?.requestHandler;
  const options = isRecord(given) && !('handle' in given) ? given : {};
  return new Constructor({ ...config, requestHandler: new RoutingHandler(options, variables) });
}

/** Picks a route for each request, since `NO_PROXY` depends on the host. Nothing is loaded until the first. */
class RoutingHandler {
  readonly metadata = { handlerProtocol: 'http/1.1' };
  /** By proxy; the empty string is the direct route. */
  private readonly handlers = new Map<string, NodeHttpHandler>();

  constructor(
    private readonly options: Record<string, unknown>,
    private readonly variables: Variables,
  ) {}

  async handle(...[request, options]: Parameters<NodeHttpHandler['handle']>): ReturnType<NodeHttpHandler['handle']> {
    const { createHttpHandler, proxyFor } = await import('./proxy.js');
    const proxy = proxyFor(request, this.variables);
    const handler = this.handlers.get(proxy ?? '') ?? createHttpHandler(proxy, this.options, this.variables);
    this.handlers.set(proxy ?? '', handler);
    return handler.handle(request, options);
  }

  updateHttpClientConfig(key: string, value: unknown): void {
    this.options[key] = value;
    this.handlers.clear();
  }

  httpHandlerConfigs(): Record<string, unknown> {
    return this.options;
  }

  destroy(): void {
    for (const handler of this.handlers.values()) handler.destroy();
  }
}
