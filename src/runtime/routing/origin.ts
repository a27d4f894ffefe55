// Marks items with the server that made them, in the `data` member that clients hand back unread.
import { isRecord } from '../transport/channel.js';

const MARK = '$server';
/** Where hierarchy requests and results keep their items. */
const ITEM_KEYS = ['item', 'from', 'to'];

/** `result` is an item, a list of them, a completion list, or a list of calls. */
export function markOrigin(result: unknown, server: number): unknown {
  if (Array.isArray(result)) return result.map((item) => markOrigin(item, server));
  // A bare command among code actions is never resolved.
  if (!isRecord(result) || typeof result.command === 'string') return result;
  const key = ['items', ...ITEM_KEYS].find((name) => result[name]);
  if (key) return { ...result, [key]: markOrigin(result[key], server) };
  return { ...result, data: { [MARK]: server, data: result.data } };
}

/** The server named in `params`, and the params as that server made them. */
export function takeOrigin(params: unknown): { server: number; params: unknown } | undefined {
  if (!isRecord(params)) return undefined;
  if (params.item) {
    const inner = takeOrigin(params.item);
    return inner && { server: inner.server, params: { ...params, item: inner.params } };
  }
  const { data: mark, ...item } = params;
  if (!isRecord(mark) || typeof mark[MARK] !== 'number') return undefined;
  return { server: mark[MARK], params: mark.data === undefined ? item : { ...item, data: mark.data } };
}
