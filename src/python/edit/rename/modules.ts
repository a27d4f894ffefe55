import { codeOf } from '../../inspect/implementation.js';
import { wouldCloseRing } from '../../inspect/loading.js';
import { namesakesIn } from '../../inspect/references.js';
import { baseName, isWithin, joinPath, parentOf } from '../../modules/files/paths.js';
import { moduleAt } from '../../program/engine.js';
import { importFrom } from '../../program/imports.js';
import { changeOf, type Doubt, doubtAt, editsIn, type Move, refuse } from '../change.js';
import { type Codebase, inFile, inFiles, mentioning, type Plan } from '../plan.js';
import { moveOfStub, type StubPlace, stubsFor } from '../stubs.js';
import { mentionsInManifests, mentionsOfGlobal } from './mentions.js';
import { hasMoved, type Mover, newNameOf } from './module-names.js';
import { borrowsMovedModule, ModuleUses } from './module-uses.js';
import { faultInName } from './subject.js';

const EXTENSION = /\.pyi?$/;
const TOP = { start: 0, end: 0 };

export function* renameModule(codebase: Codebase, path: string, newName: string): Plan {
  return yield* moveModule(codebase, path, joinPath(parentOf(path), newName));
}

/** `path` is a module's file or a package's folder, and `newStem` the path that it is to have, without an extension. */
export function* moveModule(codebase: Codebase, path: string, newStem: string): Plan {
  const stem = path.replace(EXTENSION, '');
  if (newStem === stem) return changeOf({});
  if (isWithin(stem, newStem)) refuse(`${baseName(stem)} cannot be moved into itself`);
  if (baseName(stem).startsWith('__'))
    refuse(`"${baseName(stem)}" is a special name, which is looked up by its spelling`);
  if (['', '.py', '.pyi'].some((extension) => codebase.exists(newStem + extension)))
    refuse(`There is a module "${baseName(newStem)}" already`);
  // A stub goes with its source.
  const extensions = stem === path ? [''] : ['.py', '.pyi'].filter((extension) => codebase.exists(stem + extension));
  const moves = extensions.map((extension) => ({ from: stem + extension, to: newStem + extension }));
  for (const { reason } of yield* clashesOf(moves)) refuse(reason);
  const newName = yield* inFile(fileOf(path), (file) => newNameOf({ ...file, moves }, file.module));
  for (const stub of yield* stubsLeftBy(codebase, moves)) {
    const move = moveOfStub(stub, newName);
    if (codebase.exists(move.to)) refuse(`There is a stub for "${baseName(newStem)}" already`);
    moves.push(move);
  }
  return { ...(yield* followMoves(codebase, moves)), moves };
}

/** For files that someone else moves. That cannot be refused, so a clash is a doubt. */
export function* followMoves(codebase: Codebase, all: readonly Move[]): Plan {
  const holdsCode = ({ from }: Move): boolean => codebase.modules().some((path) => isWithin(from, path));
  const moves = all.filter((move) => staysImportable(move) && holdsCode(move));
  if (moves.length === 0) return changeOf({});
  const names = [...new Set(moves.map(({ from }) => baseName(from).replace(EXTENSION, '')))];
  const mentioners = mentioning(codebase, names);
  const borrowers = yield* inFiles(mentioners, (file) =>
    names.filter((name) => borrowsMovedModule({ ...file, moves }, name)),
  );
  const moved = codebase.modules().filter((path) => all.some(({ from }) => isWithin(from, path)));
  const followed = yield* inFiles([...new Set([...mentioners, ...moved])], (file) => {
    if (file.module.isLibrary) return [];
    const mover = { ...file, moves };
    const { edits, doubts } = new ModuleUses(mover, names, borrowers.length > 0);
    const isOpen = ({ start, end }: Doubt): boolean => !edits.some((edit) => edit.start <= start && end <= edit.end);
    const others = [...names.flatMap((name) => stringsNaming(mover, name)).filter(isOpen), ...selfReferencesIn(mover)];
    return [
      {
        edits: editsIn(file.module, edits),
        doubts: [...doubts, ...others, ...(edits.length > 0 ? ringsThrough(mover) : [])],
      },
    ];
  });
  return changeOf({
    edits: followed.flatMap(({ edits }) => edits),
    doubts: [
      ...(yield* clashesOf(moves)),
      ...followed.flatMap(({ doubts }) => doubts),
      ...names.flatMap((name) => mentionsInManifests(codebase, name)),
      ...linksTo(codebase, moves),
      ...(yield* stubsLeftBy(codebase, all)).map(({ path }) =>
        doubtAt({ path }, TOP, 'the stub must move with its source'),
      ),
      ...codebase.gaps(),
    ],
  });
}

function* stubsLeftBy(codebase: Codebase, moves: readonly Move[]): Plan<StubPlace[]> {
  const stubs: StubPlace[] = [];
  for (const { from } of moves) stubs.push(...(yield* stubsFor(codebase, from)));
  return stubs.filter(({ path }) => !moves.some(({ from }) => isWithin(from, path)));
}

/** No import could follow a module to `old.py.bak` or `my-module.py`. */
function staysImportable({ from, to }: Move): boolean {
  const name = baseName(to).replace(EXTENSION, '');
  return (
    EXTENSION.test(from) === (name !== baseName(to)) && !faultInName(name) && !baseName(from).startsWith('__init__.')
  );
}

function linksTo(codebase: Codebase, moves: readonly Move[]): Doubt[] {
  const isLeftBehind = (path: string): boolean =>
    moves.some(({ from }) => !isWithin(from, path) && isWithin(codebase.realPathOf(from), codebase.realPathOf(path)));
  return codebase
    .modules()
    .filter(isLeftBehind)
    .map((path) => ({ path, start: 0, end: 0, reason: 'it is another name for a file that moves' }));
}

function fileOf(path: string): string {
  return EXTENSION.test(path) ? path : joinPath(path, '__init__.py');
}

/** The new name is that of a library, or of something in the package. */
function* clashesOf(moves: readonly Move[]): Plan<Doubt[]> {
  const clashes: Doubt[] = [];
  for (const { from } of moves) {
    const reason = yield* inFile(fileOf(from), (file) => {
      const { engine, module } = file;
      const nameParts = newNameOf({ ...file, moves }, module);
      const other = importFrom(engine, module, { leadingDots: 0, nameParts });
      if (other && codeOf(engine, other).isLibrary) return `It would have the name of the library module ${other.name}`;
      const imported = importFrom(engine, module, { leadingDots: 0, nameParts: nameParts.slice(0, -1) });
      if (!imported || nameParts.length === 1) return undefined;
      const parent = codeOf(engine, imported);
      const taken = parent.bound.moduleScope.symbols.get(nameParts.at(-1)!);
      const isItself =
        taken &&
        namesakesIn({ engine, module: parent }, taken.name).some(({ referents }) =>
          referents.some((each) => each.kind === 'module' && codeOf(engine, each.module) === codeOf(engine, module)),
        );
      return taken && !isItself ? `"${taken.name}" is already in use in ${parent.name}` : undefined;
    });
    if (reason) clashes.push({ path: fileOf(from), start: 0, end: 0, reason });
  }
  return clashes;
}

function stringsNaming(mover: Mover, name: string): Doubt[] {
  const { module } = mover;
  const mentions = mentionsOfGlobal(mover, name);
  const isComputed = /import_module|__import__|sys\.modules|iter_modules|walk_packages/.test(module.text);
  const wholes = namesakesIn(mover, name).filter(
    ({ node, referents }) => isComputed && node.kind === 'String' && referents.length === 0,
  );
  return [...mentions, ...wholes.map(({ span }) => doubtAt(module, span, 'a string has the same name'))];
}

/** A module that moves to another folder may look for what lay beside it. */
function selfReferencesIn(mover: Mover): Doubt[] {
  const { module, moves } = mover;
  const move = moves.find(({ from }) => isWithin(from, module.path));
  if (!move || parentOf(move.from) === parentOf(move.to)) return [];
  return ['__file__', '__package__']
    .flatMap((name) => namesakesIn(mover, name))
    .map(({ span }) => doubtAt(module, span, 'this depends on where the module lies'));
}

/** Importing the module will first run its new packages, which may import this file in turn. */
function ringsThrough(mover: Mover): Doubt[] {
  const { engine, module, moves } = mover;
  return moves.flatMap(({ from }) => {
    const moved = moduleAt(engine, fileOf(from));
    const parts = hasMoved(mover, moved) ? newNameOf(mover, moved).slice(0, -1) : [];
    const isWithinPackage = ({ name }: { name: string }): boolean => name.startsWith(`${parts.join('.')}.`);
    if (parts.length === 0 || isWithinPackage(moved) || isWithinPackage(module) || module === moved) return [];
    const entered = importFrom(engine, module, { leadingDots: 0, nameParts: parts });
    return entered && codeOf(engine, entered) !== module && wouldCloseRing(engine, module, entered)
      ? doubtAt(module, TOP, `it will import ${entered.name}, which imports it in turn`)
      : [];
  });
}
