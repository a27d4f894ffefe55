/** The way into inference for all but `check/` and `inspect/`: the types of nodes and declarations, and of their uses. */
import type { Declaration } from '../binding/scope.js';
import { type Engine, missingModule } from '../program/engine.js';
import { handleOfNode } from '../program/handles.js';
import { importFrom } from '../program/imports.js';
import type { Module } from '../program/module.js';
import type { Call, Identifier, ModulePath, Node } from '../syntax/tree.js';
import { moduleType } from '../types/construct.js';
import type { FunctionType, Type } from '../types/type.js';
import { bareClassObject } from './classes/generics.js';
import { storeOf } from './classes/stores.js';
import type { Note, TypeNote } from './context.js';
import { declaredTypeOfTarget } from './declarations/assignment.js';
import { signatureOf, typeInBodyOf } from './declarations/function.js';
import * as symbols from './declarations/symbol-type.js';
import { operandTypeOf } from './expressions/expression.js';
import { locateName, resolveSymbol } from './names/resolve.js';
import { evaluationOf, expectedOfRoot, isExpression, type Root, roleOf, rootOf } from './roots.js';

export { callableOf } from './calls/callable.js';
export { readMember } from './classes/access.js';
export { returnTypeOf } from './declarations/returns.js';
export { isAssignable } from './relations/assignable.js';
export { noneType, tupleOf } from './standard.js';

/** The type that the code's flow gives; inside a type expression, the type that it denotes. */
export function computedTypeOf(engine: Engine, module: Module, node: Node): Type | undefined {
  if (node.kind === 'Identifier') return typeOfIdentifier(engine, module, node);
  if (!isExpression(node)) return undefined;
  // What no root evaluates, such as the metadata of `Annotated`, is a value on its own.
  return typeNoteOf(engine, module, node)?.type ?? operandTypeOf(engine, module.frame, node);
}

export function isTypeExpression(engine: Engine, module: Module, node: Node): boolean {
  const expression = node.kind === 'Identifier' && node.parent?.kind === 'Attribute' ? node.parent : node;
  return isExpression(expression) && typeNoteOf(engine, module, expression)?.kind === 'denoted';
}

/** The annotation of the variable, parameter or attribute that a node names. */
export function declaredTypeOf(engine: Engine, module: Module, node: Node): Type | undefined {
  const subject = node.kind === 'Identifier' ? node.parent! : node;
  if (subject.kind === 'Parameter') return subject.annotation && typeInBodyOf(engine, module.frame, subject);
  if (subject.kind === 'Attribute') {
    const store = storeOf(engine, operandTypeOf(engine, module.frame, subject.value), subject.member.name);
    return store.kind === 'plain' && !store.member?.isMethod
      ? (store.type ?? declaredTypeOfTarget(engine, module.frame, subject))
      : undefined;
  }
  const located = subject.kind === 'Name' ? locateName(engine, module, subject) : undefined;
  const resolution = located && resolveSymbol(engine, located);
  if (resolution?.kind !== 'declaration' || isTypeExpression(engine, module, subject)) return undefined;
  return symbols.declaredVariableType(engine, resolution.module, resolution.symbol);
}

/** The type that the node's context asks for. */
export function expectedTypeOf(engine: Engine, module: Module, node: Node): Type | undefined {
  const root = rootOf(node);
  if (!root) return undefined;
  if (node === root) return roleOf(root) === 'value' ? expectedOfRoot(engine, module.frame, root) : undefined;
  const noted = notesAbout(engine, module, root, node).findLast((note) => note.kind === 'expected');
  if (noted?.kind === 'expected') return noted.type;
  const { parent } = node;
  const inherits =
    parent?.kind === 'Logical' || parent?.kind === 'Walrus' || (parent?.kind === 'Conditional' && node !== parent.test);
  return inherits ? expectedTypeOf(engine, module, parent) : undefined;
}

/** The signatures that a call resolved to. */
export function calledSignaturesOf(engine: Engine, module: Module, call: Call): FunctionType[] {
  return notesAbout(engine, module, rootOf(call)!, call).flatMap((note) => (note.kind === 'call' ? [note.type] : []));
}

export function typeOfDeclaration(engine: Engine, module: Module, declaration: Declaration): Type {
  return (
    declaredTypeOfDeclaration(engine, module, declaration) ??
    symbols.typeAfterDeclaration(engine, module.frame, declaration)
  );
}

export function declaredTypeOfDeclaration(engine: Engine, module: Module, declaration: Declaration): Type | undefined {
  return symbols.declaredTypeOfDeclaration(engine, module.frame, declaration);
}

function typeOfIdentifier(engine: Engine, module: Module, node: Identifier): Type | undefined {
  const parent = node.parent!;
  switch (parent.kind) {
    case 'Attribute':
      return computedTypeOf(engine, module, parent);
    case 'FunctionDef':
      return signatureOf(engine, module, parent);
    case 'ClassDef':
      return bareClassObject(engine, handleOfNode(module, parent));
    case 'Parameter':
      return typeNoteOf(engine, module, parent)?.type ?? typeInBodyOf(engine, module.frame, parent);
    case 'Argument':
      return typeNoteOf(engine, module, node)?.type;
    case 'ImportAlias':
      return parent.parent?.kind === 'Import' && node !== parent.asName
        ? typeOfModulePart(engine, module, { leadingDots: 0, parts: parent.parts }, node)
        : typeOfDeclarationAt(engine, module, parent);
    case 'ModulePath':
      return typeOfModulePart(engine, module, parent, node);
    case 'Global':
    case 'Nonlocal': {
      const symbol = module.bound.lookUp(module.bound.scopeAround(parent), node.name);
      return symbol && symbols.typeOfSymbol(engine, module.frame, symbol);
    }
    default:
      return typeOfDeclarationAt(engine, module, parent);
  }
}

/** No longer one is ever found, and naming each of its prefixes would take long. */
const LONGEST_MODULE_NAME = 1024;

/** In `import a.b.c`, `b` is the module `a.b`. */
function typeOfModulePart(
  engine: Engine,
  importer: Module,
  { leadingDots, parts }: Pick<ModulePath, 'leadingDots' | 'parts'>,
  last: Identifier,
): Type {
  if (last.start - parts[0]!.start > LONGEST_MODULE_NAME) return engine.types.unknown;
  const nameParts = parts.slice(0, parts.indexOf(last) + 1).map(({ name }) => name);
  const found = importFrom(engine, importer, { leadingDots, nameParts });
  return moduleType(engine, found ?? missingModule(engine, '.'.repeat(leadingDots) + nameParts.join('.')));
}

function typeOfDeclarationAt(engine: Engine, module: Module, node: Node): Type | undefined {
  const declaration = module.bound.declarationAt(node);
  return declaration && typeOfDeclaration(engine, module, declaration);
}

/** Where a node was noted both as a value and as a type, as `list[int]` in a call is, the value counts. */
function typeNoteOf(engine: Engine, module: Module, node: Node): TypeNote | undefined {
  const root = rootOf(node);
  const isTyped = (note: Note): note is TypeNote => note.kind === 'computed' || note.kind === 'denoted';
  return root && notesAbout(engine, module, root, node).findLast(isTyped);
}

const sortedNotes = new WeakMap<readonly Note[], readonly Note[]>();
const NOTES_WORTH_INDEXING = 48;

function notesAbout(engine: Engine, module: Module, root: Root, node: Node): readonly Note[] {
  const { notes } = evaluationOf(engine, module.frame, root);
  if (notes.length < NOTES_WORTH_INDEXING) return notes.filter((note) => note.node === node);
  const sorted = sortedNotes.get(notes) ?? notes.toSorted((a, b) => idOf(a) - idOf(b));
  sortedNotes.set(notes, sorted);
  let [first, end] = [0, sorted.length];
  while (first < end) {
    const middle = (first + end) >> 1;
    if (idOf(sorted[middle]!) < node.id) first = middle + 1;
    else end = middle;
  }
  while (end < sorted.length && idOf(sorted[end]!) === node.id) end++;
  return sorted.slice(first, end).filter((note) => note.node === node);
}

/** A problem may be about a mere span. */
function idOf({ node }: Note): number {
  return (node as Partial<Node>).id ?? -1;
}
