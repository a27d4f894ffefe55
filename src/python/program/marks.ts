/**
 * What a result rests on besides the code: the limits that were reached on the way to it. Marks are bits that are kept
 * with each memo and pass to whoever reads it, so they are the same whether a result is computed or remembered.
 */
import type { Engine } from './engine.js';

/** Past these, a type is `Unknown` or a comparison is taken to hold. */
const ERASING = [
  'revisions',
  'rounds',
  'typeDepth',
  'expressionTypeDepth',
  'unpackedLength',
  'trials',
  'nestedCalls',
  'expansions',
  'callChain',
  'relationDepth',
  'responseSize',
  'stubSize',
  'selfNesting',
] as const;
/** Past these, a type is true but wider than it need be, so it may fail to fit where the exact one would. */
const WIDENING = ['literalMembers', 'tupleLength', 'tupleExpansions', 'expectedMembers'] as const;
const LIMITS = [...ERASING, ...WIDENING];

export type MarkedLimit = (typeof LIMITS)[number];

export const Mark = {
  erased: (1 << ERASING.length) - 1,
  /** Those that are told even where they spare no diagnostic. A type that holds itself is ordinary. */
  noticed: (1 << ERASING.indexOf('selfNesting')) - 1,
  widened: ((1 << WIDENING.length) - 1) << ERASING.length,
  /** No limit, but the one source of literals that a cycle can draw on without end. */
  arithmetic: 1 << LIMITS.length,
} as const;

export interface LimitNotice {
  readonly limit: MarkedLimit;
  /** Absent for a limit that was reached outside any code, as in comparing two types. */
  readonly place: { readonly path: string; readonly line: number } | undefined;
}

export function noteLimit(engine: Engine, limit: MarkedLimit): void {
  const mark = 1 << LIMITS.indexOf(limit);
  engine.runner.marks |= mark;
  if (engine.runner.stack.length === 0) giveNotice(engine, mark & Mark.noticed, undefined);
}

function limitsIn(marks: number): MarkedLimit[] {
  return LIMITS.filter((_, bit) => marks & (1 << bit));
}

/** For a result that leaves the engine. Each limit is named once for a file, at its first line. */
export function giveNotice({ runner: { notices } }: Engine, marks: number, place: LimitNotice['place']): void {
  for (const limit of limitsIn(marks)) {
    const key = `${limit} ${place?.path}`;
    const known = notices.get(key)?.place;
    if (!known || place!.line < known.line) notices.set(key, { limit, place });
  }
}

/** For work that gives its own notices: the answers that it takes from the engine give none. */
export function withoutNotices<T>({ runner }: Engine, work: () => T): T {
  const { notices } = runner;
  runner.notices = new Map();
  try {
    return work();
  } finally {
    runner.notices = notices;
  }
}

/** The limits behind the answers that were given since the last call. */
export function takeLimitNotices({ runner: { notices } }: Engine): LimitNotice[] {
  const taken = [...notices.values()];
  notices.clear();
  return taken;
}

/** `shown` spells a path. */
export function describeNotice({ limit, place }: LimitNotice, shown = (path: string): string => path): string {
  const where = place ? `${shown(place.path)}:${place.line + 1}: ` : '';
  return `${where}the limit ${limit} was reached, so a type may be imprecise`;
}
