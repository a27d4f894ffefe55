/**
 * The functions whose annotations may be read while the program runs, because they are handed to a library or to code
 * that looks at signatures. There, an annotation changes behaviour: `Depends(get_user)` makes a rule of each.
 */
import { computedTypeOf } from '../infer/answers.js';
import { findMember } from '../infer/classes/members.js';
import { resolveReference } from '../infer/names/resolve.js';
import { handleOfNode, moduleOf } from '../program/handles.js';
import { enclosingFunction } from '../syntax/enclosing.js';
import { lastNameOf } from '../syntax/idioms.js';
import type { Attribute, ClassDef, Expression, FunctionDef, Node } from '../syntax/tree.js';
import { walk } from '../syntax/walk.js';
import type { Handle } from '../types/handle.js';
import { isFunctionLike, signaturesOf } from '../types/predicates.js';
import { membersOf } from '../types/union.js';
import { strangeDecoratorOf } from './marks.js';
import type { ProjectModule } from './reference-at.js';

/** Functions go by `nameOfDefinition`. */
export interface Handover {
  /** The project's function or the attribute that receives it, or `READER`. */
  readonly to: string;
  /** A function that is handed over; or one that hands on a parameter, and so reads whatever `to` reads. */
  readonly name: string;
  readonly isRelay: boolean;
}

const READER = '';
const READING =
  /^(?:signature|get_type_hints|get_annotations|getfullargspec|dataclass|register|singledispatch(?:method)?|__annotations__|__signature__)$/;
const CONSTRUCTORS = ['__init__', '__new__'];
const DEEPEST_ALIAS = 4;

export function functionsThatAreRead(handovers: readonly Handover[]): Set<string> {
  const readers = new Set([READER]);
  for (let before = 0; before < readers.size; ) {
    before = readers.size;
    for (const { to, name, isRelay } of handovers) if (isRelay && readers.has(to)) readers.add(name);
  }
  return new Set(handovers.filter(({ to, isRelay }) => !isRelay && readers.has(to)).map(({ name }) => name));
}

export function handoversIn(file: ProjectModule): Handover[] {
  const { engine, module } = file;
  const found: Handover[] = [];
  const hand = (receivers: () => readonly string[], names: readonly string[], isRelay = false): void => {
    for (const to of names.length > 0 ? receivers() : []) for (const name of names) found.push({ to, name, isRelay });
  };
  const handValue = (receivers: () => readonly string[], value: Expression): void => {
    for (const part of partsOf(value)) {
      hand(receivers, functionsIn(file, part));
      hand(receivers, part.kind === 'Attribute' ? [nameOfAttribute(part)] : holdersOfParameter(file, part), true);
    }
  };
  const called = (callee: Expression) => () => receiversOf(file, callee);
  const reader = (): string[] => [READER];
  walk(module.file.module, (node) => {
    if (node.kind === 'Call') for (const { value } of node.args) handValue(called(node.callee), value);
    else if (node.kind === 'Attribute') {
      const { parent, member, value } = node;
      if (member.name.startsWith('__') && READING.test(member.name)) handValue(reader, value);
      const stored = parent?.kind === 'Assign' || parent?.kind === 'AnnotatedAssign' ? parent.value : undefined;
      if (stored && stored !== node) handValue(() => [nameOfAttribute(node)], stored);
    } else if ((node.kind === 'FunctionDef' || node.kind === 'ClassDef') && node.decorators.length > 0) {
      const members =
        node.kind === 'FunctionDef' ? [node] : node.body.statements.filter((each) => each.kind === 'FunctionDef');
      const names = members.map((each) => nameOfDefinition(file, each));
      for (const each of node.decorators) hand(called(each), names);
      if (strangeDecoratorOf(engine, module, node)) hand(reader, names);
    } else if (node.kind === 'Parameter' || node.kind === 'Subscript') {
      const [subject, marker] = markedClassAt(node);
      if (marker?.kind !== 'Call') return;
      if (subject && marker.args.length === 0) handValue(called(marker.callee), subject);
      // A library's mark on a parameter shows that the function is meant for it.
      const holder = (node.kind === 'Parameter' ? node : node.parent)?.parent;
      if (holder?.kind === 'FunctionDef') hand(called(marker.callee), [nameOfDefinition(file, holder)]);
    }
  });
  return found;
}

/** What is stored in an attribute is taken to reach whoever is handed one of that name. */
function nameOfAttribute({ member }: Attribute): string {
  return `.${member.name}`;
}

export function nameOfDefinition({ module }: ProjectModule, node: FunctionDef | ClassDef): string {
  return nameOf(handleOfNode(module, node));
}

function nameOf({ module, fullName }: Handle): string {
  return `${module.path}:${fullName}`;
}

/** `page: Page = Depends()` and `Annotated[Page, Depends()]` hand over the class. */
function markedClassAt(node: Node): readonly (Expression | undefined)[] {
  if (node.kind === 'Parameter') return [node.annotation, node.defaultValue];
  return node.kind === 'Subscript' && node.index.kind === 'Tuple' ? node.index.elements : [];
}

/** A function may travel in a display, a `partial` or an instance that is made on the spot. */
function partsOf(value: Expression): Expression[] {
  if (value.kind === 'List' || value.kind === 'Tuple' || value.kind === 'Set') return value.elements.flatMap(partsOf);
  if (value.kind === 'Dict') return value.entries.flatMap((entry) => partsOf(entry.value));
  if (value.kind === 'Call' && lastNameOf(value) === 'partial' && value.args[0]) return partsOf(value.args[0].value);
  return value.kind === 'Name' || value.kind === 'Attribute' || value.kind === 'Call' ? [value] : [];
}

/** The project's functions that a call of the value would run, and a class itself. */
function functionsIn({ engine, module }: ProjectModule, node: Expression): string[] {
  const methodsOf = (cls: Handle, names: readonly string[]): string[] =>
    names.flatMap((name) => {
      const owner = cls.module.isLibrary ? undefined : findMember(engine, cls, name)?.owner;
      return owner && !owner.module.isLibrary ? `${nameOf(owner)}.${name}` : [];
    });
  const origin = node.kind === 'Call' ? undefined : resolveReference(engine, module, node);
  if (origin?.kind === 'declaration' && origin.declaration.kind === 'class') {
    const cls = handleOfNode(origin.module, origin.declaration.node);
    return origin.module.isLibrary ? [] : [nameOf(cls), ...methodsOf(cls, CONSTRUCTORS)];
  }
  // A decorator may have changed its type.
  if (origin?.kind === 'declaration' && origin.declaration.kind === 'function')
    return origin.module.isLibrary
      ? []
      : [nameOfDefinition({ engine, module: origin.module }, origin.declaration.node)];
  return membersOf(computedTypeOf(engine, module, node) ?? engine.types.never).flatMap((type) => {
    const cls = type.kind === 'class' ? type.of : type;
    if (cls.kind === 'instance') return methodsOf(cls.of, cls === type ? ['__call__'] : CONSTRUCTORS);
    const declaration = isFunctionLike(type) ? signaturesOf(type)[0]!.of.declaration : undefined;
    return declaration && !declaration.module.isLibrary ? nameOf(declaration) : [];
  });
}

/** The function of which a name is a parameter, and those around it: a decorator's factory stands for the decorator. */
function holdersOfParameter(file: ProjectModule, node: Expression): string[] {
  const symbol = node.kind === 'Name' ? file.module.bound.lookUpFrom(node, node.name) : undefined;
  const parameter = symbol?.declarations.find(({ kind }) => kind === 'parameter')?.node;
  const names: string[] = [];
  for (let holder = parameter?.parent; holder?.kind === 'FunctionDef'; holder = enclosingFunction(holder))
    names.push(nameOfDefinition(file, holder));
  return names;
}

function receiversOf(file: ProjectModule, callee: Expression): string[] {
  const own = functionsIn(file, callee);
  if (own.length > 0) return own;
  if (callee.kind === 'Call') return receiversOf(file, callee.callee);
  return READING.test(lastNameOf(callee)) || isOfLibrary(file, callee, 0) ? [READER] : [];
}

/** Whether a value comes from a library other than Python's own, be it installed or not. */
function isOfLibrary(file: ProjectModule, node: Expression, depth: number): boolean {
  const { engine, module } = file;
  const type = computedTypeOf(engine, module, node) ?? engine.types.unknown;
  const value = type.kind === 'class' ? type.of : type;
  const source = isFunctionLike(value)
    ? signaturesOf(value)[0]!.of.declaration
    : value.kind === 'instance'
      ? value.of
      : undefined;
  if (source) return source.module.isLibrary && moduleOf(source).location.origin !== 'stdlib';
  if (node.kind === 'Name' || node.kind === 'Attribute') {
    const origin = resolveReference(engine, module, node);
    const declaration = origin.kind === 'declaration' ? origin.declaration : undefined;
    const statement = declaration?.node.parent;
    if (origin.kind === 'declaration' && statement?.kind === 'Assign' && depth < DEEPEST_ALIAS)
      return isOfLibrary({ engine, module: origin.module }, statement.value, depth + 1);
    if (node.kind === 'Attribute') return isOfLibrary(file, node.value, depth);
    return origin.kind === 'module' ? origin.module.isMissing : origin.kind === 'unresolved';
  }
  return node.kind === 'Call' && isOfLibrary(file, node.callee, depth);
}
