/** Finding a library's declarations by their public names, which stay the same across its versions and its stubs. */

import { defaultArgumentsOf } from '../infer/annotations/type-variables.js';
import { computedTypeOf } from '../infer/answers.js';
import { isSubclass } from '../infer/classes/header.js';
import { classNodeOf } from '../infer/classes/source.js';
import { operandTypeOf } from '../infer/expressions/expression.js';
import { exportedSymbol } from '../infer/names/lookup.js';
import { resolveSymbol } from '../infer/names/resolve.js';
import { declarationCalled } from '../infer/synthesis/factories.js';
import { remember } from '../program/cache.js';
import type { Engine } from '../program/engine.js';
import { handleOf, moduleOf } from '../program/handles.js';
import { importFrom } from '../program/imports.js';
import type { Module } from '../program/module.js';
import { projectModuleOf } from '../program/surveys.js';
import type { Attribute, Expression } from '../syntax/tree.js';
import { instanceOf } from '../types/construct.js';
import type { Handle } from '../types/handle.js';
import { asInstance } from '../types/predicates.js';
import type { Type } from '../types/type.js';

export function moduleNamed(engine: Engine, name: string, importer = projectModuleOf(engine)): Module | undefined {
  return importFrom(engine, importer, { leadingDots: 0, nameParts: name.split('.') });
}

/** The class or function that `module.name` is, through imports. */
export function handleIn(engine: Engine, module: Module | undefined, name: string): Handle | undefined {
  const located = module && exportedSymbol(engine, module, name);
  const resolution = located && resolveSymbol(engine, located);
  return resolution?.kind === 'declaration' ? handleOf(resolution.module, resolution.declaration) : undefined;
}

export function handleNamed(engine: Engine, dottedName: string): Handle | undefined {
  return remember(engine, 'named', engine.types.any, dottedName, () => {
    const dot = dottedName.lastIndexOf('.');
    return handleIn(engine, moduleNamed(engine, dottedName.slice(0, dot)), dottedName.slice(dot + 1));
  });
}

/** `Unknown` if the library lacks the class. Arguments that it has no parameters for are dropped. */
export function instanceNamed(engine: Engine, dottedName: string, args: readonly Type[] = []): Type {
  const cls = handleNamed(engine, dottedName);
  return cls && classNodeOf(engine, cls)
    ? instanceOf(engine, cls, defaultArgumentsOf(engine, cls, args))
    : engine.types.unknown;
}

export function derivesFrom(engine: Engine, cls: Handle, dottedName: string): boolean {
  const base = handleNamed(engine, dottedName);
  return base !== undefined && isSubclass(engine, cls, base);
}

export function isFrom(declaration: Handle | undefined, packageName: string): boolean {
  return declaration?.module.isLibrary === true && moduleOf(declaration).packageName === packageName;
}

/** The function or class that an expression is. */
export function handleCalledBy(engine: Engine, module: Module, callee: Expression): Handle | undefined {
  return declarationCalled(operandTypeOf(engine, module.frame, callee));
}

/** The class of a class object. */
export function classHeldBy(type: Type | undefined): Handle | undefined {
  return type?.kind === 'class' ? asInstance(type.of)?.of : undefined;
}

/** The dotted name of `module.name`, where the module is the package's. */
export function nameReadFrom(
  engine: Engine,
  module: Module,
  access: Attribute,
  packageName: string,
): string | undefined {
  const holder = computedTypeOf(engine, module, access.value);
  return holder?.kind === 'module' && moduleOf(holder.of).packageName === packageName
    ? `${holder.of.name}.${access.member.name}`
    : undefined;
}
