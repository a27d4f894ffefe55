/** The values that come from other modules, and the names that Python itself provides. */

import type { ImportDeclaration } from '../../binding/scope.js';
import { type Engine, missingModule } from '../../program/engine.js';
import type { Frame } from '../../program/frame.js';
import { handleOfNode } from '../../program/handles.js';
import { importFrom } from '../../program/imports.js';
import type { Module } from '../../program/module.js';
import { enclosingBody, enclosingClass } from '../../syntax/enclosing.js';
import type { Name } from '../../syntax/tree.js';
import { classObject, moduleType, selfTypeOf } from '../../types/construct.js';
import type { Type } from '../../types/type.js';
import { unionOf } from '../../types/union.js';
import { tryCall } from '../calls/call.js';
import { dunderAllOf, exportedSymbol, isOpaque, lookUpOutside, moduleImportedBy } from '../names/lookup.js';
import { type Resolution, resolveImport, resolveSymbol } from '../names/resolve.js';
import { boolType, noneType, standardInstance, stringLiteral, strType } from '../standard.js';
import { typeOfSymbol } from './symbol-type.js';

export function typeOfImport(engine: Engine, module: Module, declaration: ImportDeclaration): Type {
  const resolved = typeOfResolution(engine, resolveImport(engine, module, declaration));
  const { parent, parts, asName } = declaration.node;
  if (!resolved && parent?.kind === 'Import') {
    return moduleType(
      engine,
      missingModule(engine, (asName ? parts : parts.slice(0, 1)).map(({ name }) => name).join('.')),
    );
  }
  const source = !resolved && parent?.kind === 'ImportFrom' ? moduleImportedBy(engine, module, parent) : undefined;
  const name = parts[0]?.name ?? '';
  return (
    resolved ??
    (source && (implicitModuleName(engine, name) ?? typeByModuleHook(engine, source, name))) ??
    engine.types.unknown
  );
}

/** `module.name`. `inherited` gives what every module object has. */
export function typeOfModuleMember(
  engine: Engine,
  module: Module,
  name: string,
  inherited: () => Type | undefined,
): Type | undefined {
  const located = exportedSymbol(engine, module, name);
  const resolution = located && resolveSymbol(engine, located);
  const submodule = !resolution || resolution.kind === 'unresolved' ? importFrom(engine, module, name) : undefined;
  if (submodule) return moduleType(engine, submodule);
  if (located) return typeOfSymbol(engine, located.module.frame, located.symbol);
  return implicitModuleName(engine, name) ?? inherited() ?? typeByModuleHook(engine, module, name);
}

/** A name that no scope of the file declares. */
export function typeOfOutsideName(engine: Engine, { module }: Frame, node: Name): Type | undefined {
  const { name } = node;
  const implicit = name.startsWith('__')
    ? (implicitLocalName(engine, module, node) ?? implicitModuleName(engine, name))
    : undefined;
  if (implicit) return implicit;
  const located = lookUpOutside(engine, module, name);
  if (located) return typeOfSymbol(engine, located.module.frame, located.symbol);
  if (name === 'reveal_type')
    return typeOfModuleMember(
      engine,
      importFrom(engine, module, { leadingDots: 0, nameParts: ['typing_extensions'] }) ?? module,
      name,
      () => undefined,
    );
  return typeOfImplicitSubmodule(engine, module, name);
}

/** What a module without the name may still give: by `__getattr__`, or because nothing is known of it. */
function typeByModuleHook(engine: Engine, module: Module, name: string): Type | undefined {
  if (isOpaque(engine, module)) return engine.types.unknown;
  const hook = module.bound.moduleScope.symbols.get('__getattr__');
  if (!hook?.declarations.length) return undefined;
  return (
    tryCall(engine, typeOfSymbol(engine, module.frame, hook), [stringLiteral(engine, name)]) ?? engine.types.unknown
  );
}

function typeOfResolution(engine: Engine, resolution: Resolution): Type | undefined {
  if (resolution.kind === 'module') return moduleType(engine, resolution.module);
  return resolution.kind === 'declaration'
    ? typeOfSymbol(engine, resolution.module.frame, resolution.symbol)
    : undefined;
}

/** Importing `.sub` in `__init__.py` binds `sub`, and `import *` binds the submodules that `__all__` lists. */
function typeOfImplicitSubmodule(engine: Engine, module: Module, name: string): Type | undefined {
  const own = module.location.isPackage ? importFrom(engine, module, name) : undefined;
  if (own) return moduleType(engine, own);
  for (const statement of module.bound.moduleScope.wildcardImports) {
    const source = moduleImportedBy(engine, module, statement);
    if (!source || isOpaque(engine, source)) return engine.types.unknown;
    if (dunderAllOf(engine, source)?.has(name))
      return typeOfModuleMember(engine, source, name, () => undefined) ?? engine.types.unknown;
  }
  return undefined;
}

function implicitLocalName(engine: Engine, module: Module, node: Name): Type | undefined {
  const classNode = enclosingClass(node);
  if (!classNode) return undefined;
  if (enclosingBody(node) === classNode)
    return node.name === '__qualname__' || node.name === '__module__' ? strType(engine) : undefined;
  return node.name === '__class__'
    ? classObject(engine, selfTypeOf(engine, handleOfNode(module, classNode)))
    : undefined;
}

function implicitModuleName(engine: Engine, name: string): Type | undefined {
  const { any } = engine.types;
  switch (name) {
    case '__name__':
    case '__file__':
    case '__cached__':
      return strType(engine);
    case '__doc__':
    case '__package__':
      return unionOf(engine, [strType(engine), noneType(engine)]);
    case '__path__':
      return standardInstance(engine, 'typing.MutableSequence', [strType(engine)]);
    case '__annotations__':
    case '__dict__':
      return standardInstance(engine, 'builtins.dict', [strType(engine), any]);
    case '__debug__':
      return boolType(engine);
    case '__spec__':
    case '__loader__':
    case '__builtins__':
      return any;
    default:
      return undefined;
  }
}
