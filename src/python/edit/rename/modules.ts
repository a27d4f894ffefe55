/** The edits by which imports follow a module or a package that is about to move. */

import { moduleImportedBy } from '../../infer/names/lookup.js';
import { expressionOf } from '../../inspect/reference-at.js';
import { namesakesIn } from '../../inspect/references.js';
import { referentsOf } from '../../inspect/referents/lookup.js';
import { isWithin } from '../../modules/files/paths.js';
import { importFrom } from '../../program/imports.js';
import type { Module } from '../../program/module.js';
import type { Identifier, ImportAlias, ImportFrom, Node, Span } from '../../syntax/tree.js';
import { walk } from '../../syntax/walk.js';
import { removalEdits } from '../imports/statements.js';
import type { File } from '../plan.js';
import { type Edit, indentationAt, insertion, lineBreakOf } from '../text.js';

/** The paths of a file or a folder. */
export interface Move {
  readonly from: string;
  readonly to: string;
}

/** A file, and all that moves at once. */
interface Mover extends File {
  readonly moves: readonly Move[];
}

export function editsForMoves(file: File, moves: readonly Move[]): Edit[] {
  const mover = { ...file, moves };
  const edits: Edit[] = [];
  const names = new Set<string>();
  walk(file.module.file.module, (node) => {
    if (node.kind === 'ImportFrom') edits.push(...followFrom(mover, node, names));
    if (node.kind === 'Import') edits.push(...node.aliases.flatMap((alias) => followImport(mover, alias, names)));
  });
  for (const { from } of moves) names.add(/([^/]*?)(?:\.pyi?)?$/.exec(from)![1]!);
  const uses = [...names].flatMap((name) => followUses(mover, name));
  // Of `a.b.c` and the `a.b` within it, the longer is rewritten.
  const outermost = uses.filter((edit) => !uses.some((other) => other.start === edit.start && other.end > edit.end));
  return [...edits, ...outermost].filter(({ start, end, text }) => file.module.file.text.slice(start, end) !== text);
}

/** The parts of a module's name once everything has moved. */
function newNameOf({ finder, moves }: Mover, module: Module): string[] {
  const isSource = (path: string): boolean => path.replace(/i$/, '') === module.path.replace(/i$/, '');
  const move = moves.find(({ from }) => isSource(from) || isWithin(from, module.path));
  if (!move) return module.name.split('.');
  const path = isSource(move.from) ? move.to : move.to + module.path.slice(move.from.length);
  return finder.moduleAt(module.location.form === 'namespace' ? `${path}/__init__.py` : path).name.split('.');
}

function hasMoved(mover: Mover, module: Module): boolean {
  return newNameOf(mover, module).join('.') !== module.name;
}

/** A script may import its neighbour by less than its full name, and can go on doing so while they stay together. */
function respelled(mover: Mover, module: Module, writtenLength: number): string[] {
  const [old, parts] = [module.name.split('.'), newNameOf(mover, module)];
  const omitted = old.slice(0, Math.max(old.length - writtenLength, 0));
  return omitted.every((part, index) => part === parts[index]) ? parts.slice(omitted.length) : parts;
}

function followImport(mover: Mover, { parts }: ImportAlias, names: Set<string>): Edit[] {
  const target = importFrom(mover.engine, mover.module, { leadingDots: 0, nameParts: parts.map(({ name }) => name) });
  if (!target || !hasMoved(mover, target)) return [];
  names.add(parts.at(-1)!.name);
  return [
    replacement({ start: parts[0]!.start, end: parts.at(-1)!.end }, respelled(mover, target, parts.length).join('.')),
  ];
}

function followFrom(mover: Mover, statement: ImportFrom, names: Set<string>): Edit[] {
  const { engine, module } = mover;
  const source = moduleImportedBy(engine, module, statement);
  if (!source) return [];
  const { leadingDots, parts } = statement.module;
  const spell = (name: readonly string[]): string => (leadingDots > 0 ? relativeTo(mover, name) : name.join('.'));
  const sourceName = newNameOf(mover, source);
  const isStale = hasMoved(mover, source) || (leadingDots > 0 && hasMoved(mover, module));
  const edits: Edit[] = [];
  const departures = new Map<ImportAlias, string>();
  for (const alias of statement.aliases) {
    const submodule = submoduleNamedBy(mover, alias.parts[0]!, source);
    const name = submodule && hasMoved(mover, submodule) ? newNameOf(mover, submodule) : undefined;
    if (!name) continue;
    const [parent, last] = [name.slice(0, -1), name.at(-1)!];
    names.add(alias.parts[0]!.name);
    const imported = last + (alias.asName ? ` as ${alias.asName.name}` : '');
    if (parent.join('.') === sourceName.join('.')) edits.push(replacement(alias.parts[0]!, last));
    else departures.set(alias, parent.length > 0 ? `from ${spell(parent)} import ${imported}` : `import ${imported}`);
  }

  const nextLine = lineBreakOf(module.file) + indentationAt(module.file, statement.start);
  const added = [...departures.values()].join(nextLine);
  if (departures.size > 0 && departures.size === statement.aliases.length) return [replacement(statement, added)];
  if (departures.size > 0)
    edits.push(
      insertion(statement.start, added + nextLine),
      ...removalEdits(module.file, statement, [...departures.keys()]),
    );
  if (isStale)
    edits.push(
      replacement(statement.module, spell(leadingDots > 0 ? sourceName : respelled(mover, source, parts.length))),
    );
  return edits;
}

function submoduleNamedBy({ engine, module }: Mover, node: Identifier, parent: Module): Module | undefined {
  const named = referentsOf(engine, module, node).find(({ kind }) => kind === 'module')?.module;
  return named?.name === `${parent.name}.${node.name}` ? named : undefined;
}

/** From the file's own new place, with dots while the two share a package. */
function relativeTo(mover: Mover, name: readonly string[]): string {
  const own = newNameOf(mover, mover.module);
  const home = mover.module.location.isPackage ? own : own.slice(0, -1);
  let shared = 0;
  while (shared < home.length && home[shared] === name[shared]) shared++;
  return shared === 0 ? name.join('.') : '.'.repeat(home.length - shared + 1) + name.slice(shared).join('.');
}

/** The code that names a moved module: `old.f()`, `package.old.f()`, and `"old"` in `__all__`. */
function followUses(mover: Mover, name: string): Edit[] {
  return namesakesIn(mover, name).flatMap(({ node, span, referents: [referent], role }) => {
    if (role === 'import' || referent?.kind !== 'module' || !hasMoved(mover, referent.module)) return [];
    const path = spelledPathOf(mover, expressionOf(node));
    if (!path) return replacement(span, newNameOf(mover, referent.module).at(-1)!);
    return replacement(expressionOf(node), respelled(mover, referent.module, path.length).join('.'));
  });
}

/** The parts of a dotted name that starts at a name bound by a plain `import`. */
function spelledPathOf({ module: { bound } }: Mover, node: Node): string[] | undefined {
  const members: Identifier[] = [];
  let head = node;
  for (; head.kind === 'Attribute'; head = head.value) members.unshift(head.member);
  const symbol = head.kind === 'Name' ? bound.lookUp(bound.scopeAround(head), head.name) : undefined;
  const isPlain = symbol?.declarations.some(
    (each) => each.kind === 'import' && each.node.parent?.kind === 'Import' && !each.node.asName,
  );
  return isPlain ? [symbol!.name, ...members.map(({ name }) => name)] : undefined;
}

function replacement({ start, end }: Span, text: string): Edit {
  return { start, end, text };
}
