/** Removing the imports that nothing needs. */

import { computedTypeOf } from '../../infer/answers.js';
import { moduleImportedBy } from '../../infer/names/lookup.js';
import { codeOf } from '../../inspect/implementation.js';
import { modulesNamedBy } from '../../inspect/loading.js';
import { receiverOf } from '../../inspect/reference-at.js';
import { namesakesIn, type Occurrence } from '../../inspect/references.js';
import { nameNodeOf } from '../../inspect/referents/referent.js';
import { isImportPath } from '../../inspect/referents/spelled.js';
import { isCell } from '../../modules/cells.js';
import { type Engine, moduleAt } from '../../program/engine.js';
import { moduleOf } from '../../program/handles.js';
import { importFrom } from '../../program/imports.js';
import type { Module } from '../../program/module.js';
import { enclosingBody, isWithin } from '../../syntax/enclosing.js';
import type { ImportAlias, Node, Span } from '../../syntax/tree.js';
import { walk } from '../../syntax/walk.js';
import { type Change, changeOf, doubtAt, editsIn } from '../change.js';
import { type Codebase, type File, inFile, inFiles, mentioning, type Plan } from '../plan.js';
import { wordsIn } from '../rename/mentions.js';
import { isDoctest, lineEndAt } from '../text.js';
import { ACTIVE_MODULES, Effect, ImportEffects } from './effects.js';
import { dottedName, type ImportStatement, isImport, removalEdits } from './statements.js';

export interface UnusedImport {
  readonly span: Span;
  /** The name that it binds. */
  readonly name: string;
  /** Importing it may do something that the program needs. */
  readonly mayAct: boolean;
}

const KEEPING_COMMENT = /#.*(?:\bnoqa\b(?!:)|\bnoqa:.*\bF401|unused-import|\bW0611|reportUnusedImport|\bnopycln)/i;

/** Those that neither the file nor any other uses. The code at `gone` is about to be taken out. */
export function* unusedImports(codebase: Codebase, path: string, gone?: Span): Plan<UnusedImport[]> {
  const unused = yield* inFile(path, (file) => {
    const found = unusedAliasesIn(file, gone);
    const effects = new ImportEffects(file);
    return found.map((alias) => ({
      span: { start: alias.start, end: alias.end },
      name: (alias.asName ?? alias.parts[0]!).name,
      mayAct: mayAct(file, alias, found, effects),
    }));
  });
  const taken = yield* namesTakenFrom(
    codebase,
    path,
    unused.map(({ name }) => name),
  );
  return unused.filter(({ name }) => !taken.has(name));
}

export function removalOf({ module }: File, removed: readonly UnusedImport[]): Change {
  const starts = new Set(removed.map(({ span }) => span.start));
  const edits: ReturnType<typeof removalEdits> = [];
  walk(module.file.module, (node) => {
    const aliases = isImport(node) ? node.aliases.filter(({ start }) => starts.has(start)) : [];
    if (aliases.length > 0) edits.push(...removalEdits(module.file, node as ImportStatement, aliases));
  });
  const doubts = removed
    .filter((each) => each.mayAct)
    .map(({ span }) => doubtAt(module, span, 'importing it may have an effect'));
  return changeOf({ edits: editsIn(module, edits), doubts });
}

/** Those of a module's names that other files take from it. */
export function* namesTakenFrom(codebase: Codebase, path: string, names: readonly string[]): Plan<Set<string>> {
  if (names.length === 0) return new Set();
  const stem = /([^/]*?)(?:\/__init__)?(?:\.\w+)?$/.exec(path)![1]!;
  const isPackage = path.includes('/__init__.');
  const paths = mentioning(codebase, isPackage ? names : [stem]).filter((other) => other !== path);
  const takes = (file: File, name: string): boolean =>
    passesOnAll(file, path) || takingsIn(file, path, name).length > 0;
  return new Set(yield* inFiles(paths, (file) => names.filter((name) => takes(file, name))));
}

/** A package offers all that it takes by `*`. */
export function passesOnAll(file: File, source: string): boolean {
  return file.module.location.isPackage && takesStarFrom(file, source);
}

/** Where a file takes a name from the module at `source`, whichever module declares it. */
export function takingsIn(file: File, source: string, name: string): Occurrence[] {
  const { engine, module } = file;
  return namesakesIn(file, name).filter(({ node, span }) => {
    const alias = node.parent?.kind === 'ImportAlias' && node.parent.asName !== node ? node.parent : undefined;
    if (alias?.parent?.kind === 'ImportFrom')
      return isAt(engine, source, moduleImportedBy(engine, module, alias.parent));
    if (node.kind === 'Name') return !module.bound.lookUpFrom(node, name) && takesStarFrom(file, source);
    if (node.kind === 'String' && isImportPath(node)) {
      const nameParts = module.text.slice(module.text.indexOf(node.value, node.start), span.start - 1).split('.');
      return isAt(engine, source, importFrom(engine, module, { leadingDots: 0, nameParts }));
    }
    const receiver = receiverOf(node);
    if (!receiver) return node.kind === 'String' && takesStarFrom(file, source);
    const type = computedTypeOf(engine, module, receiver);
    return type?.kind === 'module' && isAt(engine, source, moduleOf(type.of));
  });
}

function takesStarFrom({ engine, module }: File, source: string): boolean {
  return module.bound.moduleScope.wildcardImports.some((each) =>
    isAt(engine, source, moduleImportedBy(engine, module, each)),
  );
}

/** A stub stands for its source. */
function isAt(engine: Engine, path: string, module: Module | undefined): boolean {
  return module !== undefined && codeOf(engine, module) === codeOf(engine, moduleAt(engine, path));
}

/** As far as the file itself tells. */
export function unusedAliasesIn(file: File, gone?: Span): ImportAlias[] {
  const found: ImportAlias[] = [];
  walk(file.module.file.module, (node) => (isImport(node) ? found.push(...unusedIn(file, node, gone)) : true));
  return found;
}

export function unusedIn(file: File, statement: ImportStatement, gone?: Span): ImportAlias[] {
  const { bound, location, path, file: parsed } = file.module;
  // A package's imports are its offer to others, and a cell's may be used by later cells.
  const { kind } = bound.scopeAround(statement);
  const isForOthers = kind === 'class' || ((location.isPackage || isCell(path)) && kind === 'module');
  const isFuture = statement.kind === 'ImportFrom' && dottedName(statement.module.parts) === '__future__';
  if (isForOthers || isFuture || isProbe(statement) || bound.isRuledOut(statement)) return [];
  const isKept = ({ start }: Node): boolean => KEEPING_COMMENT.test(parsed.text.slice(start, lineEndAt(parsed, start)));
  return statement.aliases.filter((alias) => {
    const declaration = bound.declarationAt(alias);
    if (!declaration || alias.asName?.name === dottedName(alias.parts) || isKept(alias) || isKept(statement))
      return false;
    const { name } = nameNodeOf(declaration);
    const symbol = bound.lookUp(declaration.scope, name);
    const isUse = (node: Node): boolean => {
      if (gone && isWithin(node, gone)) return false;
      // A test's parameter may ask for the fixture of its name, and a list of names may be `__all__`.
      if (node.kind === 'String' || node.parent?.kind === 'Parameter') return true;
      const found = node.kind === 'Name' ? bound.lookUp(bound.scopeAround(node), name) : undefined;
      // `date: date` in a class means the import, though the class has the name too.
      return node.kind === 'Name' && (found === symbol || found?.scope.kind === 'class');
    };
    const isInDoctest = ({ start }: Span): boolean => isDoctest(parsed.lines.textOf(parsed.lines.lineAt(start)));
    return !namesakesIn(file, name).some(({ node }) => isUse(node)) && !wordsIn(parsed.text, name).some(isInDoctest);
  });
}

/** Whether it fails is what `try: import x` is there to learn. */
function isProbe(statement: ImportStatement): boolean {
  const body = enclosingBody(statement);
  for (let inner: Node = statement; inner.parent && inner.parent !== body; inner = inner.parent) {
    const outer: Node = inner.parent;
    if (outer.kind === 'Try' && outer.handlers.length > 0 && outer.statements.some((each) => each === inner))
      return true;
    if (outer.kind === 'With') return true;
  }
  return false;
}

function mayAct(file: File, alias: ImportAlias, unused: readonly ImportAlias[], effects: ImportEffects): boolean {
  const { engine, module } = file;
  const statement = alias.parent as ImportStatement;
  const alone = { ...statement, aliases: [alias] };
  const [named] = modulesNamedBy(engine, module, alone);
  const isStillRun = (target: Module): boolean =>
    module.file.module.statements.some(
      (other) =>
        isImport(other) &&
        other.aliases.some(
          (each) =>
            !unused.includes(each) && modulesNamedBy(engine, module, { ...other, aliases: [each] })[0] === target,
        ),
    );
  if (!named) return statement.kind === 'Import';
  if (isStillRun(named)) return false;
  if (named.location.origin === 'stdlib') return ACTIVE_MODULES.test(named.name);
  if (!named.isLibrary) return effects.of(alone) !== Effect.none;
  return statement.kind === 'Import'
    ? alias.parts.length > 1 || !alias.asName
    : named.name.endsWith(`.${alias.parts[0]!.name}`);
}
