// Merges what several servers declare into the one result of `initialize`.
import type { SemanticTokensLegend, ServerCapabilities } from 'vscode-languageserver-protocol';
import type { PositionEncoding } from '../documents/encoding.js';
import type { InitializeResult } from '../protocol/initialize.js';
import { isRecord } from '../transport/channel.js';
import type { Tenant } from './tenant.js';

export function mergeDeclarations(tenants: readonly Tenant[], encoding: PositionEncoding): InitializeResult {
  const shares = tenants.flatMap(({ declared }) => (declared ? [{ ...declared, documentSelector: undefined }] : []));
  const { documentSelector: _, ...merged } = shares.reduce<unknown>(merge, { capabilities: {} }) as InitializeResult;
  const capabilities: ServerCapabilities = { ...merged.capabilities, positionEncoding: encoding };
  const sync = isRecord(capabilities.textDocumentSync) ? capabilities.textDocumentSync : {};
  capabilities.textDocumentSync = { ...sync, openClose: true, change: 2, save: { includeText: true } };

  // An edit to an earlier array of tokens cannot be renumbered or re-encoded without that array.
  const tokens = capabilities.semanticTokensProvider;
  if (isRecord(tokens?.full) && (encoding !== 'utf-16' || tenants.filter(legendOf).length > 1))
    capabilities.semanticTokensProvider = { ...tokens, full: true };
  return { ...merged, capabilities };
}

/** Objects merge and arrays unite. Of two scalars the earlier wins, but nothing that is offered is withdrawn. */
function merge(earlier: unknown, later: unknown): unknown {
  if (earlier == null || later == null) return earlier ?? later;
  if (Array.isArray(earlier) && Array.isArray(later)) return [...new Set([...later, ...earlier])];
  if (isRecord(earlier) && isRecord(later)) {
    const keys = new Set([...Object.keys(earlier), ...Object.keys(later)]);
    return Object.fromEntries([...keys].map((key) => [key, merge(earlier[key], later[key])]));
  }
  return earlier === false || (earlier === true && isRecord(later)) ? later : earlier;
}

export function legendOf(tenant: Tenant): SemanticTokensLegend | undefined {
  return tenant.declared?.capabilities?.semanticTokensProvider?.legend;
}

/** Rewrites the types and modifiers of semantic tokens from a server's own legend to the merged one. */
export function renumberTokens(result: unknown, own: SemanticTokensLegend, merged: SemanticTokensLegend): unknown {
  if (own === merged || !isRecord(result) || !result.data) return result;
  const types = own.tokenTypes.map((name) => merged.tokenTypes.indexOf(name));
  const bits = own.tokenModifiers.map((name) => 1 << merged.tokenModifiers.indexOf(name));
  const data = Array.from(result.data as number[], (value, index) => {
    if (index % 5 === 3) return types[value] ?? value;
    return index % 5 === 4 ? bits.reduce((all, bit, place) => (value & (1 << place) ? all | bit : all), 0) : value;
  });
  return { ...result, data };
}
