/** From declarations to handles and back. */

import { keyOf as keyOfPiece, pieceAt } from '../binding/pieces.js';
import type { Declaration, Scope } from '../binding/scope.js';
import { smallestNodeCovering } from '../syntax/locate.js';
import type { ClassDef, Expression, FunctionDef, Node, TypeAlias } from '../syntax/tree.js';
import type { Anchor, Handle, Making, ModuleIdentity } from '../types/handle.js';
import type { InstanceType, Type } from '../types/type.js';
import { Contains } from '../types/type.js';
import { type Entry, trace, use } from './cache.js';
import type { Engine } from './engine.js';
import type { Module } from './module.js';

/** The ordinal of a parameter in `[T]`, which sets it apart from a local of the same name. */
const TYPE_PARAMETER = -1;
const HANDLE_BY_DECLARATION = {};
const DECLARATION_BY_HANDLE = {};

export function moduleOf(subject: Handle | ModuleIdentity): Module {
  // The engine makes every module that a type can name.
  return ((subject as Partial<Handle>).module ?? subject) as Module;
}

export function handleOf(module: Module, declaration: Declaration): Handle {
  const handles = module.table<Handle>(HANDLE_BY_DECLARATION);
  let handle = handles.get(declaration.id);
  if (!handle) {
    handle = makeHandle(module, declaration);
    handles.set(declaration.id, handle);
  }
  return handle;
}

export function handleOfNode(module: Module, node: ClassDef | FunctionDef | TypeAlias): Handle {
  const declaration = module.bound.declarationAt(node);
  return declaration
    ? handleOf(module, declaration)
    : internHandle(module, undefined, node.name.name, anchorAt(module, node));
}

/** For the class that a call such as `namedtuple(...)` makes. */
export function handleOfCall(module: Module, call: Expression, name: string): Handle {
  return internHandle(module, undefined, name, anchorAt(module, call));
}

export function topLevelHandle(module: Module, name: string): Handle {
  return internHandle(module, undefined, name, { kind: 'declaration', ordinal: 0 });
}

export function intersectionHandle(_engine: Engine, bases: readonly InstanceType[]): Handle {
  // With one base, it is the subclass that `callable` implies.
  const name = `<${bases.length === 1 ? 'callable ' : ''}subclass of ${bases.map((base) => base.of.name).join(' and ')}>`;
  // It lives with a base that an edit can change, so that it is dropped with that base.
  const home = bases.find((base) => !base.of.module.isLibrary) ?? bases[0]!;
  return internHandle(moduleOf(home.of), undefined, name, { kind: 'intersection', bases });
}

/** A class that a library makes at run time. It too lives with something in it that an edit can change. */
export function madeClassHandle(name: string, bases: readonly InstanceType[], making: Making): Handle {
  const home = projectModuleIn([...bases, ...making.parts.values()]) ?? bases[0]!.of.module;
  return internHandle(moduleOf(home), undefined, name, { kind: 'intersection', bases, making });
}

function projectModuleIn(types: readonly (Type | undefined)[]): ModuleIdentity | undefined {
  const type = types.find((each) => each && each.flags & Contains.Project);
  if (!type) return undefined;
  const { of } = type;
  const handle = of && ('declaration' in of ? of.declaration : 'anchor' in of ? of : undefined);
  if (handle && !handle.module.isLibrary) return handle.module;
  if (type.kind === 'function')
    return projectModuleIn([type.of.returnType, ...type.of.parameters.map((each) => each.type)]);
  return projectModuleIn([type.kind === 'class' || type.kind === 'repeated' ? type.of : undefined, ...type.args]);
}

export function declarationOf(engine: Engine, handle: Handle): Declaration | undefined {
  const declarations = moduleOf(handle).table<Entry<Declaration | undefined>>(DECLARATION_BY_HANDLE);
  let entry = declarations.get(handle.id);
  if (!entry) {
    entry = trace(engine, () => findDeclaration(engine, handle));
    declarations.set(handle.id, entry);
  }
  return use(engine, entry);
}

export function nodeOf(engine: Engine, handle: Handle): Node | undefined {
  const { anchor } = handle;
  if (anchor.kind !== 'node') return declarationOf(engine, handle)?.node;
  const module = moduleOf(handle);
  const origin = module.isLibrary ? 0 : module.pieceIndex.byKey.get(anchor.piece)?.start;
  if (origin === undefined) return undefined;
  engine.graph.read(module.units.at(origin + anchor.start));
  return smallestNodeCovering(module.file, origin + anchor.start, origin + anchor.end);
}

/** The name by which the engine knows a declaration of the standard library. */
export function standardNameIn(module: Module, qualifiedName: string): string | undefined {
  if (module.name === 'typing_extensions') return `typing.${qualifiedName}`;
  return module.location.origin === 'stdlib' ? `${module.name}.${qualifiedName}` : undefined;
}

function makeHandle(module: Module, declaration: Declaration): Handle {
  const { name, node, scope } = declaration;
  if (declaration.kind === 'typeParameter') {
    const owner = handleOfNode(module, node.parent as ClassDef | FunctionDef | TypeAlias);
    return internHandle(module, owner, name, { kind: 'declaration', ordinal: TYPE_PARAMETER });
  }
  const symbol = module.bound.lookUp(scope, name);
  const ordinal = symbol?.declarations.indexOf(declaration) ?? -1;
  const home = symbol && ordinal >= 0 ? symbol.scope : scope;
  const holder = holderOf(module, home);
  const isNamed = ordinal >= 0 && (holder !== undefined || home.kind === 'module');
  return internHandle(module, holder, name, isNamed ? { kind: 'declaration', ordinal } : anchorAt(module, node));
}

function holderOf(module: Module, { kind, node }: Scope): Handle | undefined {
  return kind === 'class' || kind === 'function' ? handleOfNode(module, node as ClassDef | FunctionDef) : undefined;
}

/** A definition is known by the text up to its name, since its body is another piece. */
function anchorAt(module: Module, node: Node): Anchor {
  const piece = module.isLibrary ? undefined : pieceAt(module.pieces, node.start)!;
  const origin = piece?.start ?? 0;
  const end = node.kind === 'FunctionDef' || node.kind === 'ClassDef' ? node.name.end : node.end;
  return { kind: 'node', piece: piece ? keyOfPiece(piece) : 0, start: node.start - origin, end: end - origin };
}

function internHandle(module: Module, parent: Handle | undefined, name: string, anchor: Anchor): Handle {
  const key = `${parent?.id ?? ''}.${name}.${keyOf(anchor)}`;
  let handle = module.handles.get(key);
  if (!handle) {
    const fullName = `${parent?.fullName ?? module.name}.${name}`;
    const standardName = standardNameIn(module, fullName.slice(module.name.length + 1));
    handle = {
      id: module.handles.size,
      module,
      parent,
      name,
      anchor,
      fullName,
      standardName,
      plainInstance: undefined,
    };
    module.handles.set(key, handle);
  }
  return handle;
}

function keyOf(anchor: Anchor): string {
  if (anchor.kind === 'declaration') return String(anchor.ordinal);
  if (anchor.kind === 'node') return `@${anchor.piece}:${anchor.start}:${anchor.end}`;
  const { kind = '', parts = [] } = anchor.making ?? {};
  return `${anchor.bases.map((base) => base.id).join('&')}${kind}${[...parts].map(([part, type]) => `${part}=${type.id}`)}`;
}

function findDeclaration(engine: Engine, handle: Handle): Declaration | undefined {
  const { anchor, parent, name } = handle;
  const { bound } = moduleOf(handle);
  if (anchor.kind !== 'declaration') {
    const node = anchor.kind === 'node' ? nodeOf(engine, handle) : undefined;
    return node && bound.declarationAt(node);
  }
  if (!parent) return bound.moduleScope.symbols.get(name)?.declarations[anchor.ordinal];

  const holder = nodeOf(engine, parent);
  if (anchor.ordinal === TYPE_PARAMETER) {
    const parameter = holder && 'typeParameters' in holder && holder.typeParameters.find((p) => p.name.name === name);
    return parameter ? bound.declarationAt(parameter) : undefined;
  }
  if (holder?.kind !== 'ClassDef' && holder?.kind !== 'FunctionDef') return undefined;
  return bound.scopeInside(holder).symbols.get(name)?.declarations[anchor.ordinal];
}
