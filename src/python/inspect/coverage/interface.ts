/** How far a module states the types of what it offers, by the typing guide's rules for a library's interface. */
import type { Declaration } from '../../binding/scope.js';
import { annotationOf } from '../../infer/annotations/annotation.js';
import { meaningOfDeclaration } from '../../infer/annotations/meaning.js';
import { computedTypeOf, declaredTypeOfDeclaration } from '../../infer/answers.js';
import { headerOf } from '../../infer/classes/header.js';
import { dunderAllOf, moduleImportedBy, wildcardNames } from '../../infer/names/lookup.js';
import { handleOfNode } from '../../program/handles.js';
import { type DeclaredReferent, declared } from '../../program/referent.js';
import { lastNameOf } from '../../syntax/idioms.js';
import type { ClassDef, Expression, FunctionDef, Node } from '../../syntax/tree.js';
import { has } from '../../syntax/walk.js';
import { Contains, type Type } from '../../types/type.js';
import { overriddenBy } from '../inheritance.js';
import { isMarked } from '../marks.js';
import { observedTypeOf } from '../observed.js';
import type { ProjectModule } from '../reference-at.js';
import { referentsInModule, referentsOf } from '../referents/lookup.js';
import { nameNodeOf } from '../referents/referent.js';
import { inferredResultOf } from '../signatures.js';
import { isPassedOn } from '../stubs/module.js';
import { isLiteral, isPrivate } from '../stubs/page.js';
import { isClassMaker } from '../stubs/variables.js';
import { isReceiver } from '../suggesting/parameters.js';
import { suggestedForResult } from '../suggesting/results.js';
import { GRADES, type Grade, type Mark } from './grades.js';

/** Its range is that of its name where it is defined, and its note says what it lacks. */
export interface PublicSymbol extends Mark {
  readonly path: string;
  /** Dotted, as it is first reached. */
  readonly name: string;
  readonly kind: 'class' | 'function' | 'method' | 'variable';
}

interface Lack {
  readonly grade: Grade;
  readonly text: string;
}

export interface Leniency {
  /** An annotation that is unknown because of an import from outside the package still counts. */
  readonly ignoresExternal: boolean;
}

/** Python fixes their types. */
const WELL_KNOWN =
  /^__(?:all|author|copyright|email|license|title|uri|version|doc|slots|match_args|module|class|dict|hash|path)__$/;

export function isPublicModule(name: string): boolean {
  return !name.split('.').some((part) => part.startsWith('_'));
}

/** What it defines, and what it passes on from the rest of its package. */
export function interfaceOf(file: ProjectModule, leniency: Leniency): PublicSymbol[] {
  const { engine, module } = file;
  const listed = dunderAllOf(engine, module);
  const { symbols, wildcardImports } = module.bound.moduleScope;
  const own = [...symbols.values()].filter(({ name, declarations: [first] }) => {
    if (!first || WELL_KNOWN.test(name)) return false;
    return first.kind === 'import' ? isPassedOn(file, first, listed) : !isPrivate(name);
  });
  const starred = wildcardImports.flatMap((each) => {
    const source = moduleImportedBy(engine, module, each);
    return source && !listed ? [...wildcardNames(engine, source)] : [];
  });
  const top = module.name.split('.')[0];
  return [...new Set([...own.map(({ name }) => name), ...(listed ?? []), ...starred])].flatMap((name) => {
    const referents = referentsInModule(engine, module, name).filter((each) => each.kind === 'declaration');
    const home = referents[0]?.module;
    if (!home || home.name.split('.')[0] !== top || WELL_KNOWN.test(name)) return [];
    const declarations = referents.filter((each) => each.module === home).map(({ declaration }) => declaration);
    return judge({ engine, module: home }, `${module.name}.${name}`, declarations, leniency);
  });
}

function judge(file: ProjectModule, name: string, all: readonly Declaration[], leniency: Leniency): PublicSymbol[] {
  const { engine, module } = file;
  const [first] = all;
  if (!first) return [];
  const cls = all.findLast((each) => each.kind === 'class');
  const functions = all.filter((each) => each.kind === 'function');
  const overloads = functions.filter((each) => isMarked(engine, declared(module, each), 'overload'));
  const lacks = cls
    ? lacksOfClass(file, cls.node, leniency)
    : functions.length > 0
      ? (overloads.length > 0 ? overloads : functions).flatMap(({ node }) => lacksOfFunction(file, node, leniency))
      : lacksOfVariable(file, all, leniency);
  const { start, end } = nameNodeOf(cls ?? first);
  const symbol: PublicSymbol = {
    path: module.path,
    start,
    end,
    name,
    kind: cls ? 'class' : functions.length === 0 ? 'variable' : first.scope.kind === 'class' ? 'method' : 'function',
    grade: GRADES.findLast((grade) => lacks.some((each) => each.grade === grade)) ?? 'declared',
    note: [...new Set(lacks.map(({ text }) => text))].join('; '),
  };
  if (!cls) return [symbol];
  const { symbols } = module.bound.scopeInside(cls.node);
  const names = new Set([...symbols.keys(), ...module.bound.storedAttributeNames(cls.node)]);
  const members = [...names].filter((member) => !isPrivate(member) && !WELL_KNOWN.test(member));
  const declarationsOf = (member: string): Declaration[] =>
    [symbols.get(member), module.bound.storedAttribute(cls.node, member)].flatMap((each) => each?.declarations ?? []);
  return [symbol, ...members.flatMap((member) => judge(file, `${name}.${member}`, declarationsOf(member), leniency))];
}

function lacksOfClass(file: ProjectModule, node: ClassDef, leniency: Leniency): Lack[] {
  const { engine, module } = file;
  const bases = node.args.filter(({ name }) => !name).map(({ value }) => value);
  const { hasUnknownBase, hasAnyBase, bases: known } = headerOf(engine, handleOfNode(module, node));
  const isVague = (hasUnknownBase && !hasAnyBase) || known.some(hasGap);
  return isVague && !bases.some((base) => isExcused(file, base, leniency))
    ? [{ grade: 'unknown', text: 'a base class is not fully known' }]
    : [];
}

function lacksOfFunction(file: ProjectModule, node: FunctionDef, leniency: Leniency): Lack[] {
  const { engine, module } = file;
  const parameters = node.parameters.filter((each) => !isReceiver(file, each));
  const lacks = parameters.flatMap(({ name, annotation }) =>
    annotation
      ? lacksOfAnnotation(file, annotation, `\`${name.name}\``, leniency)
      : { grade: gradeOfUnstated(file, name), text: `\`${name.name}\` has no annotation` },
  );
  if (node.returns) return [...lacks, ...lacksOfAnnotation(file, node.returns, 'the return', leniency)];
  if (node.name.name === '__init__' || node.decorators.some((each) => lastNameOf(each) === 'setter')) return lacks;
  const result = inferredResultOf(engine, module, node);
  const grade =
    result && !hasGap(result) ? 'inferred' : suggestedForResult(file, node).length > 0 ? 'observed' : 'unknown';
  return [...lacks, { grade, text: 'the return has no annotation' }];
}

function lacksOfVariable(file: ProjectModule, all: readonly Declaration[], leniency: Leniency): Lack[] {
  const { engine, module } = file;
  const first = all[0]!;
  if (first.kind === 'import')
    return leniency.ignoresExternal ? [] : [{ grade: 'unknown', text: 'its import was not found' }];
  if (first.kind !== 'variable') return [];
  const annotation = all.flatMap((each) => (each.kind === 'variable' ? (each.annotation ?? []) : []))[0];
  if (annotation)
    return /^(?:Final|TypeAlias|ClassVar)$/.test(lastNameOf(annotation))
      ? []
      : lacksOfAnnotation(file, annotation, `\`${first.name}\``, leniency);
  const isStated = ({ module, declaration }: DeclaredReferent): boolean =>
    declaration.kind !== 'variable' || declaredTypeOfDeclaration(engine, module, declaration) !== undefined;
  if (overriddenBy(engine, declared(module, first)).some(isStated) || all.every((each) => speaksForItself(file, each)))
    return [];
  const grades = all.map(({ node }) => gradeOfUnstated(file, node));
  return [{ grade: GRADES.findLast((grade) => grades.includes(grade))!, text: 'it has no annotation' }];
}

/** A simple literal, an annotated parameter, a member of an enum, an alias or a type variable. */
function speaksForItself({ engine, module }: ProjectModule, declaration: Declaration): boolean {
  const { node, scope } = declaration;
  const value = node.parent?.kind === 'Assign' ? node.parent.value : undefined;
  if (!value) return false;
  if (scope.node.kind === 'ClassDef' && headerOf(engine, handleOfNode(module, scope.node)).isEnum) return true;
  if (value.kind === 'Name' && computedTypeOf(engine, module, value)?.kind === 'function') return true;
  const [source] = value.kind === 'Name' ? (module.bound.lookUpFrom(value, value.name)?.declarations ?? []) : [];
  if (source?.kind === 'parameter') return source.node.annotation !== undefined;
  const isSimple = isLiteral(value) && !/^(?:List|Dict|Tuple)$/.test(value.kind);
  return (
    isSimple ||
    isClassMaker(value) ||
    /^(?:class|alias|typeVariable|form)$/.test(meaningOfDeclaration(engine, module, declaration).kind)
  );
}

function lacksOfAnnotation(file: ProjectModule, annotation: Expression, subject: string, leniency: Leniency): Lack[] {
  const type = annotationOf(file.engine, file.module, annotation).type;
  const isVague = hasGap(type) && !isExcused(file, annotation, leniency);
  return isVague ? [{ grade: 'unknown', text: `the annotation of ${subject} is not fully known` }] : [];
}

function isExcused({ engine, module }: ProjectModule, root: Expression, { ignoresExternal }: Leniency): boolean {
  return has(root, (node) => {
    const [origin] = ignoresExternal && node.kind === 'Name' ? referentsOf(engine, module, node) : [];
    return origin?.kind === 'module' ? origin.module.isMissing : origin?.declaration.kind === 'import';
  });
}

function gradeOfUnstated({ engine, module }: ProjectModule, node: Node): Grade {
  const plain = computedTypeOf(engine, module, node);
  if (plain && !hasGap(plain)) return 'inferred';
  return observedTypeOf(engine, module, node) ? 'observed' : 'unknown';
}

function hasGap({ flags }: Type): boolean {
  return (flags & Contains.Unknown) !== 0;
}
