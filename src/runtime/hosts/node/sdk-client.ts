// `sdkInitializator` for a process: AWS SDK clients whose requests follow the user's proxy and certificate settings.
import type { NodeHttpHandler } from '@smithy/node-http-handler';
import type { SDKClientConstructorV3 } from '../../environment.js';
import { isRecord } from '../../transport/channel.js';
import type { Variables } from './proxy.js';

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
  /** By protocol and proxy. */
  private readonly handlers = new Map<string, NodeHttpHandler>();

  constructor(
    private readonly options: Record<string, unknown>,
    private readonly variables: Variables,
  ) {}

  async handle(...[request, options]: Parameters<NodeHttpHandler['handle']>): ReturnType<NodeHttpHandler['handle']> {
    const { createAgent, proxyFor } = await import('./proxy.js');
    const { NodeHttpHandler } = await import('@smithy/node-http-handler');
    const proxy = proxyFor(request, this.variables);
    const route = `${request.protocol} ${proxy}`;
    if (!this.handlers.has(route)) {
      const agent = createAgent(request.protocol, proxy, this.variables);
      this.handlers.set(route, new NodeHttpHandler({ ...this.options, httpAgent: agent, httpsAgent: agent }));
    }
    return this.handlers.get(route)!.handle(request, options);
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
