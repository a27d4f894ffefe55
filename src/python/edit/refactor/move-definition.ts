/** Moving a function, a class or a constant to another module, which is made if there is none. */
import { moduleImportedBy } from '../../infer/names/lookup.js';
import { isOnlyForCheckers, loadedWith } from '../../inspect/loading.js';
import { strangeDecoratorOf } from '../../inspect/marks.js';
import { receiverOf } from '../../inspect/reference-at.js';
import { namesakesIn } from '../../inspect/references.js';
import { isImportPath } from '../../inspect/referents/spelled.js';
import { parentOf } from '../../modules/files/paths.js';
import { moduleAt } from '../../program/engine.js';
import { importFrom } from '../../program/imports.js';
import type { Module } from '../../program/module.js';
import { docstringNodeOf } from '../../syntax/docstring.js';
import { enclosingFunction, isWithin } from '../../syntax/enclosing.js';
import type { ImportAlias, ImportFrom, Node, Span, Statement } from '../../syntax/tree.js';
import { changeOf, type Doubt, doubtAt, editsIn, type FileEdit, refuse } from '../change.js';
import { importBlockFor, importEdits, type NewImport, removalEdits, statementsBefore } from '../imports/statements.js';
import { passesOnAll, removalOf, takingsIn, unusedImports } from '../imports/unused.js';
import { type Codebase, type File, inFile, inFiles, mentioning, type Plan } from '../plan.js';
import { isFreeIn } from '../rename/clashes.js';
import { mentionsIn, mentionsInManifests, wordsIn } from '../rename/mentions.js';
import { relativeName } from '../rename/module-names.js';
import { closesLine, type Edit, insertion, lineBreakOf, lineEndAt, opensLine, replacement, sourceOf } from '../text.js';
import { type Dependency, dependenciesOf, meaningOf } from './dependencies.js';
import { has, Weight, weightOf } from './evaluation.js';
import { definitionAfter, definitionBefore, startWithComments, topLevelOf } from './layout.js';

/** What is to move, as plain data. */
interface Cargo {
  readonly name: string;
  readonly from: string;
  readonly to: string;
  readonly sourceName: string;
  /** With its comments, and the blank lines after it. */
  readonly span: Span;
  readonly text: string;
  readonly dependencies: readonly Dependency[];
  readonly needsFuture: boolean;
  readonly hasBases: boolean;
  /** The rest of its module uses it: at all, or already while it is being imported. */
  readonly use: 'none' | 'later' | 'onImport';
  readonly doubts: readonly Doubt[];
}

interface Follower {
  readonly edits: readonly FileEdit[];
  readonly doubts: readonly Doubt[];
  /** It will still take the name from the old module. */
  readonly stays: boolean;
}

export function* moveDefinition(codebase: Codebase, from: string, name: string, to: string): Plan {
  if (from === to) return changeOf({});
  if ([from, to].some((path) => !path.endsWith('.py') || codebase.exists(`${path}i`)))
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
  const isRegistered = cargo.hasBases && mentioning(codebase, ['__subclasses__', '__init_subclass__']).length > 0;
  return changeOf({
    created: codebase.exists(to) ? [] : [to],
    edits: [...departure, ...followers.flatMap(({ edits }) => edits), ...arrival],
    doubts: [
      ...cargo.doubts,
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

function cargoOf(file: File, name: string, to: string): Cargo {
  const { engine, module } = file;
  const { file: parsed, bound } = module;
  const statements = [
    ...new Set(bound.moduleScope.symbols.get(name)?.declarations.map(({ node }) => statementDeclaring(node))),
  ];
  const [first, last] = [statements[0], statements.at(-1)];
  const all = parsed.module.statements;
  // Overloads stand together, and go together.
  const isWhole =
    first &&
    last &&
    all.indexOf(last) - all.indexOf(first) === statements.length - 1 &&
    !statements.includes(undefined);
  if (!isWhole || bound.moduleScope.sideSymbols?.has(name) || name.startsWith('__'))
    refuse(`"${name}" is not defined once and for all in ${module.name}`);
  if (!opensLine(parsed, first.start) || !closesLine(parsed, last.end))
    refuse('It shares a line with another statement');
  const end = lineEndAt(parsed, (last.kind.endsWith('Def') ? last : (docstringNodeOf(last) ?? last)).end);
  const own = { start: startWithComments(parsed, first), end };
  const text = sourceOf(parsed, own);
  const uses = namesakesIn(file, name).filter(
    ({ node, referents }) =>
      !isWithin(node, own) && node.kind !== 'Identifier' && referents.some((each) => each.module === module),
  );
  const isMentioned = mentionsIn(file, { name, form: 'global', isShown: false, isField: false }).some(
    (each) => !isWithin(each, own),
  );
  const doubts = statements.flatMap((statement) => risksOf(file, statement!, name));
  const isLast = last === all.at(-1);
  return {
    name,
    from: module.path,
    to,
    sourceName: module.name,
    span: isLast
      ? { start: parsed.text.slice(0, own.start).trimEnd().length, end }
      : { start: own.start, end: end + /^(?:[ \t]*\r?\n)*/.exec(parsed.text.slice(end))![0].length },
    text,
    dependencies: [
      ...new Map(statements.flatMap((each) => dependenciesOf(file, each!)).map((each) => [each.name, each])).values(),
    ],
    needsFuture:
      bound.hasFutureAnnotations &&
      has(
        last,
        (node) => ('annotation' in node && !!node.annotation) || (node.kind === 'FunctionDef' && !!node.returns),
      ),
    hasBases: last.kind === 'ClassDef' && last.args.length > 0,
    use: uses.some(({ node }) => isChangedOnImport(node))
      ? 'onImport'
      : uses.length > 0 || isMentioned || module.location.isPackage
        ? 'later'
        : 'none',
    doubts: moduleAt(engine, to).isLibrary ? refuse('That module belongs to a library') : doubts,
  };
}

function statementDeclaring(node: Node): Statement | undefined {
  const { parent } = node;
  const isAssigned = (parent?.kind === 'Assign' && parent.targets.length === 1) || parent?.kind === 'AnnotatedAssign';
  const statement =
    node.kind === 'Name' ? (isAssigned ? parent : undefined) : node.kind === 'ImportAlias' ? undefined : node;
  return statement?.parent?.kind === 'Module' ? (statement as Statement) : undefined;
}

/** `table["x"] = 1` and `register(f)` are a part of the definition that does not go with it. */
function isChangedOnImport(node: Node): boolean {
  const { kind } = topLevelOf(node);
  return (
    node.kind === 'Name' &&
    !enclosingFunction(node) &&
    kind !== 'ClassDef' &&
    (kind !== 'FunctionDef' || node.parent?.kind === 'Attribute')
  );
}

function risksOf(file: File, statement: Statement, name: string): Doubt[] {
  const { engine, module } = file;
  const text = sourceOf(module.file, statement);
  const isDefinition = statement.kind === 'FunctionDef' || statement.kind === 'ClassDef';
  const others = [...module.bound.moduleScope.symbols.keys()].filter((each) => each !== name);
  const examples = text.match(/^\s*(?:>>>|\.\.\.) .*/gm)?.join('\n') ?? '';
  const reasons = [
    /\b__(?:name|file|package|doc|spec)__\b(?<!\.__\w+__)|\bglobals\(\)|\beval\(/.test(text) &&
      'it depends on which module holds it',
    isDefinition &&
      strangeDecoratorOf(engine, module, statement) &&
      'its decorator now runs when the other module is imported',
    !isDefinition &&
      weightOf(file, statement) === Weight.acts &&
      !/^[^=]*=\s*(?:re\.compile|object|frozenset|\w*\.?TypeVar)\(/.test(text) &&
      'its value is now made when the other module is imported',
    others.some((other) => wordsIn(examples, other).length > 0) && "its doctest uses the module's names",
  ];
  return reasons.flatMap((reason) => (reason ? doubtAt(module, statement, reason) : []));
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
  const inExamples = mentionsIn(file, { name, form: 'global', isShown: false, isField: false }).length > 0;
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
    loadedWith(engine, module, each).has(module),
  );
  if (isReached) refuse(`${module.name} and ${target.name} would import each other`);
}

function neededModules(engine: File['engine'], importer: Module, { dependencies }: Cargo): Module[] {
  const at = (name: string): Module | undefined =>
    importFrom(engine, importer, { leadingDots: 0, nameParts: name.split('.') });
  return dependencies
    .flatMap(({ imports }) => imports)
    .flatMap(({ module, name, isForCheckers }) =>
      isForCheckers ? [] : ((name ? at(`${module}.${name}`) : undefined) ?? at(module) ?? []),
    )
    .filter((each) => each !== importer);
}

function arrivalIn(file: File, cargo: Cargo): Edit[] {
  const { engine, module } = file;
  const { file: parsed, bound } = module;
  const { name, from, dependencies, needsFuture } = cargo;
  const { statements } = parsed.module;
  const isImported = takingsIn(file, from, name).some(({ role }) => role === 'import');
  if (
    isImported ? bound.moduleScope.symbols.get(name)!.declarations.length > 1 : !isFreeIn(file, bound.moduleScope, name)
  )
    refuse(`"${name}" is already in use in ${module.name}`);
  if (needsFuture && !bound.hasFutureAnnotations && statements.length > 0)
    refuse(`It needs "from __future__ import annotations", which ${module.name} lacks`);
  const isAfter = (statement: Statement): boolean =>
    (statement.kind === 'If' && sourceOf(parsed, statement.branches[0]!.test).includes('__main__')) ||
    (!statement.kind.startsWith('Import') &&
      has(statement, (node) => node.kind === 'Name' && node.name === name && !enclosingFunction(node)));
  const next = statements.find(isAfter);
  const imports = dependencies.flatMap((each) => importsFor(file, each, next));
  const needed = neededModules(engine, module, { ...cargo, dependencies: [{ name, keys: '', imports }] });
  const ring = needed.find((each) => loadedWith(engine, module, each).has(module));
  if (ring) refuse(`${module.name} and ${ring.name} would import each other`);

  const lineBreak = lineBreakOf(parsed);
  const lines = cargo.text.split(/\r?\n/);
  const last = statements.at(-1);
  if (last)
    return [
      ...importEdits(file, imports),
      next ? definitionBefore(parsed, next, lines) : definitionAfter(parsed, last, lines),
    ];
  const future = needsFuture ? `from __future__ import annotations${lineBreak}${lineBreak}` : '';
  const head = (future + importBlockFor(file, imports)).trimEnd();
  const opening = parsed.text && !/[\r\n]$/.test(parsed.text) ? lineBreak : '';
  return [insertion(parsed.text.length, opening + [...(head ? [head, '', ''] : []), ...lines, ''].join(lineBreak))];
}

function importsFor(
  file: File,
  { name, keys, imports }: Dependency,
  next: Statement | undefined,
): readonly NewImport[] {
  const { bound, name: own } = file.module;
  const meaning = meaningOf(file, name);
  const declarations = bound.moduleScope.symbols.get(name)?.declarations ?? [];
  if (meaning !== keys && (imports.length === 0 || !isFreeIn(file, bound.moduleScope, name)))
    refuse(`"${name}" means something else in ${own}`);
  if (meaning !== keys) return imports;
  const isLate = declarations.some(
    ({ node }) => (next && node.start > next.start) || (isOnlyForCheckers(node) && !imports[0]?.isForCheckers),
  );
  if (isLate) refuse(`"${name}" is not there in time in ${own}`);
  // `import a.b` and `import a.c` bind one name.
  return imports.filter(
    (each) =>
      !each.name && !each.alias && each.module.includes('.') && !file.module.text.includes(`import ${each.module}`),
  );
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
