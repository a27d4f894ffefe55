/**
 * Sorts and groups a module's imports as isort does, but moves none whose place may matter. It removes nothing, and a
 * comment goes with its statement.
 */
import type { ParsedFile } from '../../syntax/parse.js';
import type { Statement } from '../../syntax/tree.js';
import type { File } from '../plan.js';
import { type Edit, lineBreakOf } from '../text.js';
import { ACTIVE_MODULES, Effect, ImportEffects } from './effects.js';
import { dottedName, type ImportStatement, importOrderOf, orderOfName } from './statements.js';
import { unusedIn } from './unused.js';

/** A statement, with the comments above it and after it. */
interface Entry {
  readonly statement: ImportStatement;
  readonly start: number;
  readonly end: number;
  /** Its first character is the group. */
  readonly order: string;
  readonly effect: Effect;
  /** Some of its names are submodules with effects, which run in the order of the names. */
  readonly runsSubmodules: boolean;
}

/** A comment that holds for the lines below it, or that asks for its own line to stay. */
const DIRECTIVE =
  /#\s*(?:isort|fmt|ruff|pylint|pyright|typewell|mypy|flake8|yapf):(?!\s*ignore)|#\s*noqa\b.*\b(?:E402|F401|I001)/;
const SWITCHED_OFF = /#\s*(?:isort|fmt):\s*(?:off|skip_file)\b/;

export function organizingEdits(file: File): Edit[] {
  // A statement that binds only names that nothing reads may be there for its effect.
  const isUnused = (statement: ImportStatement): boolean =>
    unusedIn(file, statement).length === statement.aliases.length;
  const { file: parsed } = file.module;
  const end = parsed.text.search(SWITCHED_OFF);
  if (/#\s*isort:\s*skip_file/.test(parsed.text)) return [];
  const effects = new ImportEffects(file);
  const runs: Entry[][] = [[]];
  for (const [index, statement] of parsed.module.statements.entries()) {
    const previous = runs.at(-1)!.at(-1);
    const entry = isMovable(parsed, statement, index) ? entryOf(file, statement, previous, effects) : undefined;
    const stays =
      !entry ||
      (end >= 0 && entry.end > end) ||
      entry.effect === Effect.anything ||
      DIRECTIVE.test(parsed.text.slice(entry.start, entry.end)) ||
      (entry.order[0] !== '1' && isUnused(entry.statement));
    if (stays) runs.push([]);
    else runs.at(-1)!.push(entry);
  }
  return runs.flatMap((run) => editOf(parsed, run) ?? []);
}

function isMovable(
  { lines, module, source, text }: ParsedFile,
  statement: Statement,
  index: number,
): statement is ImportStatement {
  if (statement.kind !== 'Import' && (statement.kind !== 'ImportFrom' || statement.isWildcard)) return false;
  const [lineStart, lineEnd] = [lines.startOf(lines.lineAt(statement.start)), lines.endOf(lines.lineAt(statement.end))];
  const isAlone = statement.start === lineStart && /^\s*(?:#|$)/.test(text.slice(statement.end, lineEnd));
  const isBroken = [...source.faults.keys()].some(
    (start) => start >= lineStart && start < (module.statements[index + 1]?.start ?? text.length + 1),
  );
  return (
    isAlone && !isBroken && !namesImportedBy(statement).some((name) => ACTIVE_MODULES.test(name.split('.', 1)[0]!))
  );
}

function entryOf(file: File, statement: ImportStatement, previous: Entry | undefined, effects: ImportEffects): Entry {
  const { lines } = file.module.file;
  const own = lines.lineAt(statement.start);
  let first = own;
  if (previous) {
    for (first = lines.lineAt(previous.end) + 1; !lines.textOf(first).trim(); ) first++;
  } else {
    const { statements } = file.module.file.module;
    const before = statements[statements.indexOf(statement) - 1];
    const limit = before ? lines.lineAt(before.end) + 1 : 0;
    while (first > limit && lines.textOf(first - 1).startsWith('#')) first--;
    // The comments that head a file are the file's.
    if (first === 0) first = own;
  }
  const end = lines.endOf(lines.lineAt(statement.end));
  const effect = effects.of(statement);
  const runsSubmodules = effect !== Effect.none && effects.submodulesNamedBy(statement) > 1;
  return { statement, start: lines.startOf(first), end, order: importOrderOf(file, statement), effect, runsSubmodules };
}

function editOf(file: ParsedFile, run: readonly Entry[]): Edit | undefined {
  if (run.length === 0) return undefined;
  const lineBreak = lineBreakOf(file);
  const text = sorted(run)
    .map((entry, index, all) => {
      const gap = index === 0 ? 0 : all[index - 1]!.order[0] === entry.order[0] ? 1 : 2;
      return lineBreak.repeat(gap) + withNamesSorted(file, entry);
    })
    .join('');
  const [start, end] = [run[0]!.start, run.at(-1)!.end];
  return text === file.text.slice(start, end) ? undefined : { start, end, text };
}

/** Each time, the first in order of those that need not wait for another. */
function sorted(run: readonly Entry[]): Entry[] {
  const left = [...run];
  return run.map(() => {
    const free = left.filter((entry, index) => !left.slice(0, index).some((other) => mustKeepOrder(other, entry)));
    const next = free.reduce((best, entry) => (entry.order < best.order ? entry : best));
    return left.splice(left.indexOf(next), 1)[0]!;
  });
}

function mustKeepOrder(one: Entry, other: Entry): boolean {
  if (one.effect !== Effect.none && other.effect !== Effect.none) return true;
  const [ours, theirs] = [bindingsOf(one.statement), bindingsOf(other.statement)];
  if (ours.some((a) => theirs.some((b) => a.name === b.name && a.source !== b.source))) return true;
  // `import pkg.name` replaces what `from pkg import name` would give.
  const replaces = (a: Entry, b: Entry): boolean =>
    a.statement.kind === 'ImportFrom' &&
    a.order[0] !== '1' &&
    bindingsOf(a.statement).some(({ source }) =>
      namesImportedBy(b.statement).some((name) => `${name}.`.startsWith(`${source}.`)),
    );
  return replaces(one, other) || replaces(other, one);
}

function bindingsOf(statement: ImportStatement): { name: string; source: string }[] {
  return statement.aliases.map(({ parts, asName }) => {
    const name = asName?.name ?? parts[0]?.name ?? '';
    if (statement.kind === 'Import') return { name, source: asName ? dottedName(parts) : name };
    return { name, source: `${namesImportedBy(statement)[0]!.replace(/\.$/, '')}.${dottedName(parts)}` };
  });
}

function namesImportedBy(statement: ImportStatement): string[] {
  if (statement.kind === 'Import') return statement.aliases.map(({ parts }) => dottedName(parts));
  return ['.'.repeat(statement.module.leadingDots) + dottedName(statement.module.parts)];
}

/** The names change places, and the brackets and line breaks stay. With a comment among them, so do the names. */
function withNamesSorted(file: ParsedFile, { statement, start, end, runsSubmodules }: Entry): string {
  const { text } = file;
  const { aliases } = statement;
  const isFixed =
    statement.kind === 'Import' ||
    new Set(bindingsOf(statement).map(({ name }) => name)).size < aliases.length ||
    runsSubmodules ||
    text.slice(statement.start, statement.end).includes('#');
  if (isFixed) return text.slice(start, end);
  const ordered = aliases.toSorted((a, b) =>
    orderOfName(dottedName(a.parts)) < orderOfName(dottedName(b.parts)) ? -1 : 1,
  );
  const pieces = aliases.map(
    (slot, index) =>
      text.slice(aliases[index - 1]?.end ?? start, slot.start) + text.slice(ordered[index]!.start, ordered[index]!.end),
  );
  return pieces.join('') + text.slice(aliases.at(-1)?.end ?? start, end);
}
