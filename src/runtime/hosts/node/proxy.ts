// Proxies and certificate authorities, as the usual environment variables name them.
import { readFileSync } from 'node:fs';
import { Agent } from 'node:https';
import { BlockList, isIP } from 'node:net';
import tls from 'node:tls';
import { NodeHttpHandler } from '@smithy/node-http-handler';
import { HttpsProxyAgent } from 'https-proxy-agent';
import { messageOf } from '../../transport/errors.js';
import type { Variables } from './sdk-client.js';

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

export function createHttpHandler(proxy: string | undefined, options: object, variables: Variables): NodeHttpHandler {
  const ca = trustedAuthorities(variables);
  if (!proxy) return new NodeHttpHandler({ ...options, httpsAgent: new Agent({ keepAlive: true, ca }) });
  // The URL may hold a password, so it is not quoted.
  if (!URL.canParse(proxy)) throw new Error('HTTPS_PROXY or HTTP_PROXY is not a valid URL');
  const agent = new TunnelAgent(proxy, { keepAlive: true, ca });
  return new NodeHttpHandler({ ...options, httpAgent: agent, httpsAgent: agent });
}

/**
 * At the far end of a tunnel the library forgets `ca`, and checks the certificate of a bare address as if it were
 * that of "localhost".
 */
class TunnelAgent extends HttpsProxyAgent<string> {
  override connect(
    ...[request, options]: Parameters<HttpsProxyAgent<string>['connect']>
  ): ReturnType<HttpsProxyAgent<string>['connect']> {
    if (!options.secureEndpoint) return super.connect(request, options);
    return super.connect(request, {
      ...options,
      ca: this.connectOpts.ca,
      checkServerIdentity: (_, certificate) =>
        tls.checkServerIdentity(options.servername || options.host!, certificate),
    });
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
    throw new Error(`${variable} names a file that cannot be read: ${messageOf(error)}`);
  }
}
