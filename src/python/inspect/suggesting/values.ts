/** What an expression or a variable is known to hold, on evidence that is firm enough to write down. */

import type { Declaration } from '../../binding/scope.js';
import { computedTypeOf } from '../../infer/answers.js';
import { selfInstanceOf } from '../../infer/classes/generics.js';
import { descendantsOf, isSample, observationOf, observedMemberOf } from '../../observe/answers.js';
import type { Engine } from '../../program/engine.js';
import { declared } from '../../program/referent.js';
import type { Node } from '../../syntax/tree.js';
import type { Handle } from '../../types/handle.js';
import { isGradual, isNone } from '../../types/predicates.js';
import type { Type } from '../../types/type.js';
import { membersOf, unionOf } from '../../types/union.js';
import { meaningOfAnnotationsIn } from '../classes.js';
import { isGuessed, observedTypeOf } from '../observed.js';
import type { ProjectModule } from '../reference-at.js';
import { ownerOf } from '../referents/referent.js';
import { customaryFormsOf, isMotley } from './customary.js';

/** Undefined if it may be something of which nothing is known. */
export function firmTypeOf({ engine, module }: ProjectModule, node: Node): Type | undefined {
  const observed = isGuessed(engine, module, node) ? undefined : observedTypeOf(engine, module, node);
  if (observed && isMotley(engine, observed) && isSample(engine, observationOf(engine, module, node)!))
    return undefined;
  const type = observed ?? computedTypeOf(engine, module, node);
  if (!type || membersOf(type).some(isGradual)) return undefined;
  // An attribute that is only seen to hold `None` is filled by others.
  return isNone(type) && node.kind === 'Attribute' ? undefined : type;
}

/** For a variable or an attribute with these declarations, best first. */
export function suggestedForVariable(file: ProjectModule, declarations: readonly Declaration[]): Type[] {
  const { engine, module } = file;
  const types = declarations.map(({ node }) => {
    const value = node.parent?.kind === 'Assign' ? node.parent.value : undefined;
    const isUnset = value?.kind === 'Constant' && value.value === 'None';
    return firmTypeOf(file, node) ?? (isUnset ? computedTypeOf(engine, module, value) : undefined);
  });
  if (!types.every((type) => type !== undefined)) return [];
  const type = unionOf(engine, [...types, ...storedElsewhere(file, declarations[0]!)]);
  return isNone(type) ? [] : customaryFormsOf(file, type);
}

/** What subclasses and outsiders give to an attribute of a class's body. */
function storedElsewhere({ engine, module }: ProjectModule, declaration: Declaration): Type[] {
  const owner = ownerOf(declared(module, declaration));
  const type = owner && observedMemberOf(engine, module, selfInstanceOf(engine, owner), declaration.name);
  return type && !isGradual(type) ? [type] : [];
}

/** Whether an annotation in a class's body does nothing, there and in every class that inherits it. */
export function ignoresAnnotations(engine: Engine, cls: Handle): boolean {
  return [cls, ...descendantsOf(engine, cls)].every((each) => meaningOfAnnotationsIn(engine, each) === 'none');
}
