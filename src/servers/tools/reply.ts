// A tool's reply: compact text with the same content as data beside it, within a cap, a page at a time.
import { printable } from '../../python/printable.js';

/** The most characters in a reply, its text and its data together, as JSON. */
export const REPLY_CAP = 14_000;
/** Room for what MCP wraps around the two. */
const ENVELOPE = 200;

export type Data = Readonly<Record<string, unknown>>;

export interface Reply {
  readonly text: string;
  readonly data: Data;
  /** The question could not be answered as it was put. The text says why, or offers candidates. */
  readonly isError: boolean;
}

/** All of an answer, before it is cut into pages. */
export interface Listing {
  /** These lines, and `data`, are on every page. A line break within a line, as in a file's name, is spelled out. */
  readonly head: readonly string[];
  readonly data?: Data;
  readonly entries?: readonly Entry[];
  readonly isError?: boolean;
}

export interface Entry {
  readonly text: string;
  readonly data: unknown;
  /** Neighbours with the same heading are shown under it. */
  readonly group?: Group;
}

export interface Group {
  readonly heading: string;
  readonly data: Data;
  /** Its entries share one line. */
  readonly isInline?: boolean;
}

/** A question that is turned down. It reaches the caller as a reply. */
export class Refusal extends Error {
  readonly listing: Listing;

  constructor(lines: string | readonly string[], details: Pick<Listing, 'data' | 'entries'> = {}) {
    const head = [lines].flat();
    super(head.join('\n'));
    this.listing = { ...details, head, data: { error: this.message, ...details.data }, isError: true };
  }
}

export const OFFSET = {
  type: 'integer',
  minimum: 0,
  description: 'For the next page: the offset that the last reply gave',
} as const;

const LONGEST_STRING = 4000;

/** As many entries from `offset` on as the cap allows. If not even one fits, long strings are cut until it does. */
export function pageOf(listing: Listing, offset = 0): Reply {
  const total = listing.entries?.length ?? 0;
  if (offset > 0 && offset >= total && !listing.isError)
    return pageOf(new Refusal(`The offset ${offset} is past the end: there are ${total} entries.`).listing);
  const start = offset < total ? offset : 0;
  // No entry takes less than this, which bounds the work on a long listing.
  const entries = listing.entries?.slice(start, start + REPLY_CAP / 4) ?? [];
  for (let longest = LONGEST_STRING; ; longest >>= 1) {
    const cut = withStringsCut({ ...listing, entries }, longest);
    const render = (count: number): Reply => replyOf(cut, cut.entries.slice(0, count), start, total);
    let [fitting, tooMany] = [Math.min(1, entries.length), entries.length + 1];
    if (!isWithinCap(render(fitting)) && longest > 1) continue;
    // The last page needs no note of what is left, so it may fit where a shorter one does not.
    if (isWithinCap(render(entries.length))) return render(entries.length);
    while (tooMany - fitting > 1) {
      const middle = (fitting + tooMany) >> 1;
      if (isWithinCap(render(middle))) fitting = middle;
      else tooMany = middle;
    }
    return render(fitting);
  }
}

export function fitsOnePage(listing: Listing): boolean {
  const { entries = [] } = listing;
  return isWithinCap(replyOf(listing, entries, 0, entries.length));
}

/** On one line, and no longer than `longest`. */
export function inline(text: string, longest: number): string {
  return cut(text.trim().replace(/\s*[\r\n]\s*/g, ' '), longest);
}

export function cut(text: string, longest: number): string {
  return text.length <= longest ? text : `${text.slice(0, longest - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

function isWithinCap(reply: Reply): boolean {
  return JSON.stringify(reply).length + ENVELOPE <= REPLY_CAP;
}

function replyOf(
  { head, data, isError = false }: Listing,
  entries: readonly Entry[],
  offset: number,
  total: number,
): Reply {
  const runs: { group: Group | undefined; entries: Entry[] }[] = [];
  for (const entry of entries) {
    const last = runs.at(-1);
    if (last && last.group?.heading === entry.group?.heading) last.entries.push(entry);
    else runs.push({ group: entry.group, entries: [entry] });
  }
  const lines = runs.flatMap(({ group, entries: run }) => {
    const texts = run.map(({ text }) => text);
    if (!group) return texts;
    return group.isInline
      ? `${group.heading}: ${texts.join(', ')}`
      : [group.heading, ...texts.map((text) => `  ${text}`)];
  });
  const groups = runs.map(({ group, entries: run }) => ({ ...group?.data, items: run.map((entry) => entry.data) }));
  const nextOffset = offset + entries.length;
  const remaining = total - nextOffset;
  const foot = remaining > 0 ? [`${remaining} more of ${total}. Ask again with offset=${nextOffset}.`] : [];
  return {
    text: [...head, ...lines, ...foot].map(printable).join('\n'),
    data: {
      ...data,
      ...(!(isError && total === 0) && { groups, total, remaining }),
      ...(remaining > 0 && { nextOffset }),
    },
    isError,
  };
}

function withStringsCut<Value>(value: Value, longest: number): Value {
  return JSON.parse(JSON.stringify(value, (_, part) => (typeof part === 'string' ? cut(part, longest) : part)));
}
