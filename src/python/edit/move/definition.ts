/** Moving a function, a class or a constant to another module, which is made if there is none. */

import { moduleImportedBy } from '../../infer/names/lookup.js';
import { isOnlyForCheckers, wouldCloseRing } from '../../inspect/loading.js';
import { receiverOf } from '../../inspect/reference-at.js';
import { isImportPath } from '../../inspect/referents/spelled.js';
import { parentOf } from '../../modules/files/paths.js';
import { moduleAt } from '../../program/engine.js';
import type { Module } from '../../program/module.js';
import { enclosingFunction } from '../../syntax/enclosing.js';
import type { ImportAlias, ImportFrom, Span } from '../../syntax/tree.js';
import { changeOf, type Doubt, doubtAt, editsIn, type FileEdit, refuse } from '../change.js';
import { importEdits, relativeName, removalEdits, statementsBefore } from '../imports/statements.js';
import { passesOnAll, removalOf, takingsIn, unusedImports } from '../imports/unused.js';
import { type Codebase, type File, inFile, inFiles, mentioning, type Plan } from '../plan.js';
import { mentionsInManifests, mentionsOfGlobal, wordsIn } from '../rename/mentions.js';
import { stubsFor } from '../stubs.js';
import { type Edit, insertion, lineBreakOf, opensLine, replacement, sourceOf } from '../text.js';
import { arrivalIn, neededModules } from './arrival.js';
import { burdensOf } from './burden.js';
import { type Cargo, cargoOf } from './cargo.js';

interface Follower {
  readonly edits: readonly FileEdit[];
  readonly doubts: readonly Doubt[];
  /** It will still take the name from the old module. */
  readonly stays: boolean;
}

export function* moveDefinition(codebase: Codebase, from: string, name: string, to: string): Plan {
  if (from === to) return changeOf({});
  for (const path of [from, to])
    if (!path.endsWith('.py') || codebase.exists(`${path}i`) || (yield* stubsFor(codebase, path)).length > 0)
      refuse('A definition moves only between modules that have no stub');
  if (!codebase.exists(parentOf(to))) refuse(`There is no folder ${parentOf(to)}`);
  const cargo = yield* inFile(from, (file) => cargoOf(file, name, to));
  const others = codebase.modules().filter((path) => path !== from && mayConcern(codebase.textOf(path), cargo));
  const followers = yield* inFiles(others, (file) => (file.module.isLibrary ? [] : [follow(file, cargo)]));
  const arrival = yield* inFile(to, (file) => editsIn(file.module, arrivalIn(file, cargo)));

  const isStillOffered = cargo.use !== 'none' || followers.some(({ stays }) => stays);
  const unusedBefore = new Set((yield* unusedImports(codebase, from)).map(({ span }) => span.start));
  const freed = (yield* unusedImports(codebase, from, cargo.span)).filter(
    ({ span, mayAct }) => !mayAct && !unusedBefore.has(span.start),
  );
  const departure = yield* inFile(from, (file) => {
    if (isStillOffered) checkRings(file, cargo);
    const { edits: removals } = removalOf(file, freed);
    return editsIn(file.module, [
      ...removals,
      replacement(cargo.span, ''),
      ...(isStillOffered ? reimport(file, cargo, removals) : []),
    ]);
  });
  const isRegistered =
    cargo.hasBases && mentioning(codebase, ['__subclasses__', '__init_subclass__', '(type):']).length > 0;
  const isImported = isStillOffered || followers.some(({ edits }) => edits.some(({ path }) => path !== to));
  const burdens = isImported && codebase.exists(to) ? yield* inFile(from, (file) => burdensOf(file, to)) : [];
  return changeOf({
    created: codebase.exists(to) ? [] : [to],
    edits: [...departure, ...followers.flatMap(({ edits }) => edits), ...arrival],
    doubts: [
      ...cargo.doubts,
      ...burdens,
      ...followers.flatMap(({ doubts }) => doubts),
      ...(isRegistered ? [doubtAt({ path: from }, cargo.span, 'its base may keep a list of its subclasses')] : []),
      ...(isStillOffered ? [] : mentionsInManifests(codebase, name)),
      ...codebase.gaps(),
    ],
  });
}

function mayConcern(text: string, { name, dependencies }: Cargo): boolean {
  return (
    text.includes(name) ||
    text.includes('import *') ||
    dependencies.some((each) => each.imports.length > 0 && text.includes(each.name))
  );
}

function follow(file: File, cargo: Cargo): Follower {
  const { engine, module } = file;
  const { name, from, to, sourceName, dependencies } = cargo;
  const takings = takingsIn(file, from, name);
  const aliases = takings.flatMap(({ node: { parent } }) => (parent?.kind === 'ImportAlias' ? parent : []));
  const isArrival = module.path === to;
  if (isArrival && aliases.some(({ asName, parent }) => asName || parent!.parent!.kind !== 'Module'))
    refuse(`${module.name} imports "${name}" in a way that cannot be undone`);
  const moved = cargo.use === 'onImport' && !isArrival ? [] : [...new Set(aliases)];
  if (!isArrival && moved.some((alias) => !enclosingFunction(alias) && !isOnlyForCheckers(alias)))
    checkRings(file, cargo);
  const edits = moved.flatMap((alias) =>
    isArrival
      ? removalEdits(module.file, alias.parent as ImportFrom, [alias])
      : retargeted(file, alias, moduleAt(engine, to)),
  );
  const patched = [name, ...dependencies.map((each) => each.name)]
    .flatMap((each) => takingsIn(file, from, each))
    .filter(
      ({ node, role }) => (node.kind === 'String' && (receiverOf(node) || isImportPath(node))) || role === 'write',
    );
  const spelled = wordsIn(module.text, `${sourceName}.${name}`).filter(
    (span) => !takings.some((each) => each.span.end === span.end),
  );
  const inExamples = mentionsOfGlobal(file, name).length > 0;
  return {
    edits: editsIn(module, edits),
    doubts: [
      ...patched.map(({ span }) => doubtAt(module, span, `what is set in ${sourceName} no longer reaches "${name}"`)),
      ...spelled.map((span) => doubtAt(module, span, 'a string has its full name')),
    ],
    stays: takings.length > moved.length || passesOnAll(file, from) || inExamples,
  };
}

function retargeted(file: File, alias: ImportAlias, target: Module): Edit[] {
  const { engine, module } = file;
  const statement = alias.parent as ImportFrom;
  const written = statement.module.parts.length;
  const omitted =
    statement.module.leadingDots > 0
      ? 0
      : moduleImportedBy(engine, module, statement)!.name.split('.').length - written;
  const path =
    statement.module.leadingDots > 0
      ? relativeName(module.name.split('.'), module.location.isPackage, target.name.split('.'))
      : target.name.split('.').slice(omitted).join('.');
  if (statement.aliases.length === 1) return [replacement(statement.module, path)];
  return [
    statementsBefore(module.file, statement, [`from ${path} import ${sourceOf(module.file, alias)}`]),
    ...removalEdits(module.file, statement, [alias]),
  ];
}

/** For a file that is to import the new module, which will in turn import what the definition needs. */
function checkRings({ engine, module }: File, cargo: Cargo): void {
  const target = moduleAt(engine, cargo.to);
  const isReached = [target, ...neededModules(engine, target, cargo)].some((each) =>
    wouldCloseRing(engine, module, each),
  );
  if (isReached) refuse(`${module.name} and ${target.name} would import each other`);
}

/** Where the definition was, if an import at the top could change what the name means on the way there. */
function reimport(file: File, { name, to, span }: Cargo, removals: readonly Span[]): Edit[] {
  const { engine, module } = file;
  const wanted = { module: moduleAt(engine, to).name, name };
  const edits = importEdits(file, [wanted]);
  const isHidden = module.bound.moduleScope.wildcardImports.length > 0;
  const collides = edits.some(({ start }) =>
    [span, ...removals].some((each) => each.start < start && start < each.end),
  );
  const lineBreak = lineBreakOf(module.file);
  const opening = opensLine(module.file, span.start) ? '' : lineBreak + lineBreak;
  const inPlace = `${opening}from ${wanted.module} import ${name}${opening ? '' : lineBreak.repeat(3)}`;
  return isHidden || collides ? [insertion(span.start, inPlace)] : edits;
}
