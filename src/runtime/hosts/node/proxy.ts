// Proxies and certificate authorities, as the usual environment variables name them.
import { readFileSync } from 'node:fs';
import { Agent } from 'node:http';
import { Agent as SecureAgent } from 'node:https';
import { BlockList, isIP, type Socket } from 'node:net';
import tls from 'node:tls';
import { HttpsProxyAgent } from 'https-proxy-agent';
import { messageOf } from '../../transport/errors.js';

export type Variables = Readonly<Record<string, string | undefined>>;

/** A variable is wrong, so trying again will not help. */
class ProxySettingError extends Error {
  override readonly name = 'ProxySettingError';
}

interface Target {
  protocol: string;
  hostname: string;
  port?: number;
}

export function proxyFor(target: Target, variables: Variables): string | undefined {
  const read = (name: string): string | undefined => variables[name] || variables[name.toLowerCase()];
  const isSecure = target.protocol === 'https:';
  const plainProxy = !isSecure || isExtended(variables) ? read('HTTP_PROXY') : undefined;
  const proxy = (isSecure && read('HTTPS_PROXY')) || plainProxy;
  const host = target.hostname.toLowerCase().replace(/^\[|\]$/g, '');
  const port = target.port ?? (isSecure ? 443 : 80);
  const exemptions = (read('NO_PROXY') ?? '').toLowerCase().split(/[\s,]+/);
  if (!proxy || exemptions.some((entry) => entry && exempts(entry, host, port))) return undefined;
  return proxy.includes('://') ? proxy : `http://${proxy}`;
}

export function isLoopback(hostname: string): boolean {
  return /^(?:(?:.+\.)?localhost\.?|127(?:\.\d+){3}|0\.0\.0\.0|\[::1?\])$/i.test(hostname);
}

/** For requests of the protocol, which is `http:` or `https:`. */
export function createAgent(protocol: string, proxy: string | undefined, variables: Variables): Agent {
  const options = { keepAlive: true, ca: trustedAuthorities(variables) };
  if (!proxy) return protocol === 'https:' ? new SecureAgent(options) : new Agent(options);
  // The URL may hold a password, so it is not quoted.
  if (!URL.canParse(proxy)) throw new ProxySettingError('HTTPS_PROXY or HTTP_PROXY is not a valid URL');
  if (!/^https?:/i.test(proxy)) throw new ProxySettingError('HTTPS_PROXY or HTTP_PROXY names no http or https proxy');
  return new TunnelAgent(proxy, options);
}

type ConnectArguments = Parameters<HttpsProxyAgent<string>['connect']>;

class TunnelAgent extends HttpsProxyAgent<string> {
  private readonly lifetime = new AbortController();

  constructor(...args: ConstructorParameters<typeof HttpsProxyAgent<string>>) {
    super(...args);
    Object.assign(this.connectOpts, { signal: this.lifetime.signal });
  }

  /** The library would leave open a connection on which the proxy has yet to answer. */
  override destroy(): void {
    super.destroy();
    this.lifetime.abort();
  }

  /** The library passes a proxy's refusal off as the answer of the service behind it. */
  override async connect(...[request, options]: ConnectArguments): Promise<Socket> {
    let status = 200;
    request.once('proxyConnect', ({ statusCode }) => {
      status = statusCode;
    });
    const socket = await super.connect(request, this.verifying(options));
    if (status === 200) return socket;
    socket.destroy();
    const refusal = `The proxy answered HTTP ${status} to a tunnel to ${options.host}:${options.port}.`;
    if (status >= 500) throw new Error(refusal);
    const advice = status === 407 ? 'Give a user name and a password in its URL.' : 'NO_PROXY can exempt the host.';
    throw new ProxySettingError(`${refusal} ${advice}`);
  }

  /**
   * At the far end of a tunnel the library forgets `ca`, and checks the certificate of a bare address as if it were
   * that of "localhost".
   */
  private verifying(options: ConnectArguments[1]): ConnectArguments[1] {
    if (!options.secureEndpoint) return options;
    return {
      ...options,
      ca: this.connectOpts.ca,
      checkServerIdentity: (_, certificate) =>
        tls.checkServerIdentity(options.servername || options.host!, certificate),
    };
  }
}

/** An entry is `*`, a block of addresses, or a host, which covers its subdomains and may name a port. */
function exempts(entry: string, host: string, port: number): boolean {
  if (entry === '*' || entry === host) return true;
  if (entry.includes('/')) return isInBlock(host, entry);
  const [, name = '', wantedPort] = /^(?:\*?\.)?\[?(.*?)\]?(?::(\d+))?$/.exec(entry)!;
  return (host === name || host.endsWith(`.${name}`)) && (!wantedPort || Number(wantedPort) === port);
}

function isInBlock(host: string, block: string): boolean {
  const [network = '', bits] = block.split('/');
  const version = isIP(network);
  if (!version || isIP(host) !== version || !(Number(bits) <= (version === 4 ? 32 : 128))) return false;
  const family = version === 4 ? 'ipv4' : 'ipv6';
  const list = new BlockList();
  list.addSubnet(network, Number(bits), family);
  return list.check(host, family);
}

/** Undefined leaves Node's own choice. Naming any authority replaces that choice, so its parts are listed again. */
function trustedAuthorities(variables: Variables): string[] | undefined {
  if (!variables.AWS_CA_BUNDLE && !isExtended(variables)) return undefined;
  // Node 22.15 is the first that can read the system's store.
  const { getCACertificates } = tls as { getCACertificates?(store: 'system'): string[] };
  const system = (isExtended(variables) && getCACertificates?.('system')) || [];
  const bundles = ['AWS_CA_BUNDLE', 'NODE_EXTRA_CA_CERTS'].filter((name) => variables[name]);
  return [...tls.rootCertificates, ...system, ...bundles.map((name) => readBundle(name, variables[name]!))];
}

function isExtended(variables: Variables): boolean {
  return variables.EXPERIMENTAL_HTTP_PROXY_SUPPORT === 'true';
}

function readBundle(variable: string, path: string): string {
  try {
    return readFileSync(path, 'utf8');
  } catch (error) {
    throw new ProxySettingError(`${variable} names a file that cannot be read: ${messageOf(error)}`);
  }
}
