/** A range of Python's versions, such as `>=3.10, <4`, or Poetry's `^3.9 || ^3.12`. */
import type { PythonVersion } from '../../syntax/target.js';

export interface VersionRange {
  /** 0 if there is no bound. */
  readonly lowest: PythonVersion;
  readonly highest: PythonVersion;
}

export const RANGE_EXPECTED = 'must be a range of versions in quotes, such as ">=3.12"';

const CLAUSE = /(===|[<>=!~]=|[<>^~=]?)\s*(\d+|\*)(?:\.(\d+))?(?:\.(\d+))?[\w.*+-]*/g;
const UNBOUNDED = Number.POSITIVE_INFINITY;

/** Undefined if it makes no sense. */
export function parseVersionRange(written: unknown): VersionRange | undefined {
  if (typeof written !== 'string' || /[^\s,()|]/.test(written.replace(CLAUSE, ''))) return undefined;
  const alternatives = written.split(/\|+/).map((clauses) => [...clauses.matchAll(CLAUSE)].map(rangeOfClause));
  return {
    lowest: Math.min(...alternatives.map((all) => Math.max(0, ...all.map(({ lowest }) => lowest)))),
    highest: Math.max(...alternatives.map((all) => Math.min(...all.map(({ highest }) => highest)))),
  };
}

function rangeOfClause([, operator, major, minor, patch]: RegExpExecArray): VersionRange {
  if (major === '*' || operator === '!=') return { lowest: 0, highest: UNBOUNDED };
  const version = Number(major) * 100 + Number(minor ?? 0);
  if (operator === '<') return { lowest: 0, highest: Number(patch ?? 0) > 0 ? version : version - 1 };
  if (operator === '<=') return { lowest: 0, highest: version };
  const isOneMinor = operator === '~=' ? patch !== undefined : minor !== undefined && !/[>^]/.test(operator!);
  return { lowest: version, highest: isOneMinor ? version : UNBOUNDED };
}
