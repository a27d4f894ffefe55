/** The library's `Project` on a workspace. `model.ts` says what each method promises. */

import { plannerFor, type Request } from '../python/edit/named.js';
import { DefinitionList, describeDefinition, describeOutline, meaningsIn } from '../python/ide/definition-data.js';
import {
  calleesOf,
  callersOf,
  definitionsLike,
  overriddenOf,
  overridesOf,
  referencesTo,
  referencesToServed,
  type Search,
  type Subject as Searched,
  subclassesOf,
  subjectAt,
  subjectNamed,
  UnfitSubject,
} from '../python/ide/searches.js';
import { isAssignable } from '../python/infer/answers.js';
import { describeCalls } from '../python/inspect/calls/describe.js';
import { callTargetOf } from '../python/inspect/calls/sites.js';
import { describeExpressions } from '../python/inspect/file-types.js';
import { memberSymbolsOf } from '../python/inspect/members.js';
import { describeMiss, type Found, findSymbolAt, lookUpSymbol, rootImporterOf } from '../python/inspect/names.js';
import { describeEvidence, likelyTypeOf } from '../python/inspect/observed.js';
import { nodeAskedAt, type Question, typeAskedAt } from '../python/inspect/question.js';
import { lookUpServed } from '../python/inspect/served.js';
import { withOthersLast } from '../python/inspect/sightings.js';
import type { SymbolId } from '../python/inspect/symbol-id.js';
import { describeSymbol, docstringOfSymbol } from '../python/inspect/symbols.js';
import { savedCellPath } from '../python/modules/cells.js';
import { FileError } from '../python/modules/files/file-system.js';
import { joinPath } from '../python/modules/files/paths.js';
import { isNotebookFile } from '../python/modules/notebook-file.js';
import { describeProblem, distinctProblems } from '../python/modules/problem.js';
import { moduleAt } from '../python/program/engine.js';
import { describeNotice, type LimitNotice, takeLimitNotices } from '../python/program/marks.js';
import type { Module } from '../python/program/module.js';
import type { Node } from '../python/syntax/tree.js';
import { codebaseOf, modulesToSearch, runPlan, runSearch } from '../python/workspace/codebase.js';
import type { Project as Analysed } from '../python/workspace/project.js';
import type { Workspace } from '../python/workspace/workspace.js';
import { checkString, checkStrings, flagIn, invalid, sourceText, spanOf, viewIn } from './arguments.js';
import { changeFrom } from './changes.js';
import { checkProject, diagnosticsIn } from './checking.js';
import { TypewellError } from './error.js';
import type {
  Call,
  CallGroup,
  Change,
  CheckOptions,
  CheckResult,
  Definition,
  Diagnostic,
  Evidence,
  Expression,
  ExpressionOptions,
  NamedSymbol,
  OutlineItem,
  Position,
  Project,
  Range,
  Reference,
  ResolvedImport,
  Subject,
  Type,
  TypeOptions,
} from './model.js';
import { locationOf, TypeObjects } from './type-objects.js';

/** No import can name it. */
const SNIPPET = '<snippet>.py';

export class OpenProject implements Project {
  readonly root: string;
  readonly #workspace: Workspace;
  /** The notices of limits since the last change. */
  readonly #limits = new Set<string>();
  #types = this.#newTypes();

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
    this.root = workspace.folders[0]!;
  }

  files(): string[] {
    return [...this.#workspace.sourceFiles().files];
  }

  warnings(): string[] {
    const { files, problems } = this.#workspace.sourceFiles();
    const projects = new Set([this.root, ...files].map((path) => this.#workspace.projectOf(path)));
    const mistakes = distinctProblems([...problems, ...[...projects].flatMap((project) => project.problems)]);
    for (const notice of this.#takeNotices()) this.#limits.add(describeNotice(notice));
    return [...mistakes.map(describeProblem), ...this.#limits];
  }

  textOf(path: string): string {
    return this.#guarded(checkString('a path', path), () => this.#workspace.readText(path));
  }

  typeAt(path: string, at: Position | Range, options?: TypeOptions): Type | undefined {
    if (viewIn(options) === 'plain') return this.#typeAt(path, at, 'computed');
    return this.#inFile(path, ({ engine }, module) => {
      const node = nodeAskedAt(engine, module, spanOf(module, at));
      const type = node && likelyTypeOf(engine, module, node);
      return type && this.#types.refer(engine, type);
    });
  }

  evidenceAt(path: string, at: Position | Range): Evidence[] {
    return this.#inFile(path, ({ engine }, module) => {
      const node = nodeAskedAt(engine, module, spanOf(module, at));
      return node ? describeEvidence(engine, module, node, locationOf) : [];
    });
  }

  declaredTypeAt(path: string, at: Position | Range): Type | undefined {
    return this.#typeAt(path, at, 'declared');
  }

  expectedTypeAt(path: string, at: Position | Range): Type | undefined {
    return this.#typeAt(path, at, 'expected');
  }

  expressionsOf(path: string, options?: ExpressionOptions): Expression[] {
    const view = viewIn(options);
    const list = flagIn(options, 'definitions') ? new DefinitionList(locationOf) : undefined;
    const expressions = this.#inModules(path, ({ engine, finder }, module) => {
      const placeOf = (node: Node): Pick<Expression, 'location' | 'definitions'> => {
        const location = locationOf(module, node);
        const definitions = list
          ?.indexesFor({ engine, finder, module }, node, view)
          ?.map((index) => list.definitions[index]!);
        return definitions ? { location, definitions } : { location };
      };
      return describeExpressions(engine, module, this.#types, placeOf, view);
    });
    return expressions.map((each) => (each.observed ? { ...each, type: each.observed } : each));
  }

  definitionsAt(path: string, at: Position | Range, options?: TypeOptions): Definition[] {
    const view = viewIn(options);
    return this.#inFile(path, ({ engine, finder }, module) =>
      meaningsIn({ engine, finder, module }, spanOf(module, at), view).map((meaning) =>
        describeDefinition(engine, meaning, locationOf),
      ),
    );
  }

  outlineOf(path: string): OutlineItem[] {
    return this.#inModules(path, ({ engine, finder }, module) =>
      describeOutline({ engine, finder, module }, locationOf),
    );
  }

  membersOf(given: Type): NamedSymbol[] {
    const { engine, type } = this.#types.originOf(given);
    const { finder } = this.#workspace.projects.find((project) => project.engine === engine) ?? this.#home;
    return this.#guarded(given.text, () =>
      memberSymbolsOf(engine, type).map((member) => describeSymbol({ engine, finder }, member, this.#types)),
    );
  }

  isAssignable(source: Type, target: Type): boolean {
    const [from, to] = [this.#types.originOf(source), this.#types.originOf(target)];
    if (from.engine !== to.engine)
      throw invalid(`${source} and ${target} are from folders with different settings, and cannot be compared`);
    return this.#guarded(source.text, () => isAssignable(from.engine, from.type, to.type));
  }

  resolveName(name: string): NamedSymbol {
    const { project, symbol } = this.#lookUp(name);
    return this.#guarded(name, () => describeSymbol(project, symbol, this.#types));
  }

  findCalls(name: string): Call[] {
    const { project, symbol } = this.#lookUp(name);
    const target = this.#guarded(name, () => callTargetOf(project.engine, symbol));
    if (!target) throw invalid(`"${name}" cannot be called`);
    const calls = modulesToSearch(this.#workspace).modules.flatMap((path) =>
      this.#inFile(path, ({ engine }, module) => describeCalls(engine, module, target, this.#types)),
    );
    return withOthersLast(calls);
  }

  search(text: string): Definition[] {
    return this.#search(definitionsLike(checkString('the text', text).trim(), locationOf));
  }

  findReferences(subject: Subject): Reference[] {
    try {
      return this.#search(this.#about(subject, referencesTo));
    } catch (error) {
      const isMissing = error instanceof TypewellError && error.code === 'nameNotFound' && typeof subject === 'string';
      const served = isMissing && this.#guarded(subject, () => lookUpServed(this.#workspace, this.#home, subject));
      if (!served) throw error;
      return this.#search(referencesToServed(served, locationOf));
    }
  }

  findSubclasses(subject: Subject): Definition[] {
    return this.#search(this.#about(subject, subclassesOf));
  }

  findOverrides(subject: Subject): Definition[] {
    return this.#search(this.#about(subject, overridesOf));
  }

  findOverridden(subject: Subject): Definition[] {
    return this.#about(subject, overriddenOf);
  }

  findCallers(subject: Subject): CallGroup[] {
    return this.#search(this.#about(subject, callersOf));
  }

  findCallees(subject: Subject): CallGroup[] {
    return this.#about(subject, calleesOf);
  }

  rename(name: string, newName: string): Change {
    return this.#edit(name, { kind: 'rename', newName: checkString('the new name', newName) });
  }

  move(name: string, module: string): Change {
    return this.#edit(name, { kind: 'move', module: checkString('a module', module) });
  }

  changeSignature(name: string, parameters: readonly string[]): Change {
    return this.#edit(name, { kind: 'signature', parameters: checkStrings('parameters', 'a parameter', parameters) });
  }

  resolveImport(module: string, from?: string): ResolvedImport | undefined {
    const [whole, dots = '', dotted] =
      /^(\.*)([^./\\\s]+(?:\.[^./\\\s]+)*)?$/.exec(checkString('a module', module)) ?? [];
    if (!whole) throw invalid(`"${module}" is not the name of a module`);
    const descriptor = { leadingDots: dots.length, nameParts: dotted?.split('.') ?? [] };
    const found =
      from === undefined
        ? this.#home.finder.resolveImport(rootImporterOf(this.#home), descriptor)
        : this.#inFile(this.#modulesOf(from)[0] ?? from, ({ finder }, { location }) =>
            finder.resolveImport(location, descriptor),
          );
    return found && { name: found.name, path: found.path, form: found.form, origin: found.origin };
  }

  diagnosticsOf(path: string): Diagnostic[] {
    return this.#inModules(path, (project, module) => diagnosticsIn(project, module, 'all'));
  }

  check(paths: readonly string[] = [], options?: CheckOptions): CheckResult {
    const [named, among] = [
      checkStrings('paths', 'a path', paths),
      flagIn(options, 'baseline', true) ? 'new' : 'all',
    ] as const;
    return this.#guarded(this.root, () => checkProject(this.#workspace, named, among));
  }

  checkSnippet(code: string): Diagnostic[] {
    const path = joinPath(this.root, SNIPPET);
    // Nothing depends on the snippet, so the types that were given out stay good.
    this.#workspace.setDocument(path, sourceText('the code', code));
    try {
      return this.diagnosticsOf(path);
    } finally {
      this.#workspace.closeDocument(path);
    }
  }

  setOverlay(path: string, text: string): void {
    this.#change(() => this.#workspace.setDocument(checkString('a path', path), sourceText('the text', text)));
  }

  removeOverlay(path: string): void {
    this.#change(() => this.#workspace.closeDocument(checkString('a path', path)));
  }

  refresh(): boolean {
    return this.#change(() => this.#workspace.refresh());
  }

  get #home(): Analysed {
    return this.#workspace.projectOf(this.root);
  }

  #typeAt(path: string, at: Position | Range, question: Question): Type | undefined {
    return this.#inFile(path, ({ engine }, module) => {
      const type = typeAskedAt(engine, module, spanOf(module, at), question);
      return type && this.#types.refer(engine, type);
    });
  }

  #edit(name: string, request: Request): Change {
    const { project, symbol } = this.#lookUp(name);
    const outcome = this.#guarded(name, () => runPlan(this.#workspace, plannerFor(project, symbol, request)));
    return changeFrom(outcome, codebaseOf(this.#workspace).textOf);
  }

  #about<Answer>(subject: Subject, ask: (subject: Searched, locate: typeof locationOf) => Answer): Answer {
    if (typeof subject === 'string') {
      const { project, symbol } = this.#lookUp(subject);
      return this.#guarded(subject, () => ask(subjectNamed(project, symbol), locationOf));
    }
    if (typeof subject?.path !== 'string') throw invalid('expected a dotted name, or { path, start, end }');
    return this.#inFile(subject.path, ({ engine, finder }, module) => {
      const found = subjectAt({ engine, finder, module }, spanOf(module, subject));
      if (found) return ask(found, locationOf);
      const { line, character } = subject.start;
      throw new TypewellError(
        'nameNotFound',
        `nothing is named at line ${line}, character ${character} of ${module.path}`,
      );
    });
  }

  #search<Item>(search: Search<Item>): Item[] {
    // A file that cannot be read throws, since the answer might be short.
    return this.#guarded(this.root, () =>
      runSearch(
        this.#workspace,
        search,
        modulesToSearch(this.#workspace).modules.filter((path) => this.textOf(path) !== undefined),
      ),
    );
  }

  #lookUp(name: string): Found<Analysed> {
    const found = this.#guarded(checkString('a name', name), () => lookUpSymbol(this.#workspace, this.#home, name));
    if (found.symbol) return found;
    throw new TypewellError('nameNotFound', describeMiss(name, found.suggestions), found);
  }

  /** In a file, or in each cell of a notebook. */
  #inModules<Item>(written: string, work: (project: Analysed, module: Module) => Item[]): Item[] {
    return this.#modulesOf(written).flatMap((path) => this.#inFile(path, work));
  }

  #modulesOf(written: string): string[] {
    return this.#guarded(checkString('a path', written), () => this.#workspace.readModules(written));
  }

  #inFile<Result>(written: string, work: (project: Analysed, module: Module) => Result): Result {
    // The engine would take a file that cannot be read for an empty one.
    this.#modulesOf(written);
    const path = this.#workspace.canonicalPath(written);
    if (isNotebookFile(path))
      throw invalid(`${written} is a notebook: name a cell, as in ${savedCellPath(written, 1)}`);
    const project = this.#workspace.projectOf(path);
    return this.#guarded(path, () => work(project, moduleAt(project.engine, path)));
  }

  #guarded<Result>(subject: string, work: () => Result): Result {
    try {
      return work();
    } catch (cause) {
      if (cause instanceof TypewellError) throw cause;
      if (cause instanceof UnfitSubject) throw invalid(cause.message);
      if (cause instanceof FileError) throw new TypewellError('unreadableFile', cause.message, { cause });
      // Some of its types may be half made.
      this.#types = this.#newTypes();
      throw new TypewellError('internal', `${cause} (while analysing ${subject})`, { cause });
    }
  }

  #change(change: () => void): boolean {
    const { revision } = this.#workspace;
    change();
    const hasChanged = this.#workspace.revision !== revision;
    if (hasChanged) {
      this.#types = this.#newTypes();
      this.#takeNotices();
      this.#limits.clear();
    }
    return hasChanged;
  }

  #takeNotices(): LimitNotice[] {
    return this.#workspace.projects.flatMap(({ engine }) => takeLimitNotices(engine));
  }

  #newTypes(): TypeObjects {
    return new TypeObjects((path) => this.#guarded(path.path, () => this.#docstringAt(path)));
  }

  #docstringAt(id: SymbolId): string | undefined {
    const project = this.#workspace.projectOf(id.path);
    const symbol = findSymbolAt(project.engine, id);
    return symbol && docstringOfSymbol(project, symbol);
  }
}
