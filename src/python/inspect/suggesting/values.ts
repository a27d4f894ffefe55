/** What an expression or a variable is known to hold, on evidence that is firm enough to write down. */

import type { Declaration } from '../../binding/scope.js';
import { computedTypeOf } from '../../infer/answers.js';
import { selfInstanceOf } from '../../infer/classes/generics.js';
import {
  type Clue,
  cluesOf,
  descendantsOf,
  isSample,
  observationOf,
  observationOfMember,
} from '../../observe/answers.js';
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
  const { node, name } = declarations[0]!;
  const owner = ownerOf(declared(module, declarations[0]!));
  const stored = owner && observationOfMember(engine, { module, node }, selfInstanceOf(engine, owner), name);
  const type = unionOf(engine, stored && !stored.isGuess && !isGradual(stored.type) ? [...types, stored.type] : types);
  if (isNone(type) || (stored && isSample(engine, stored) && (isMotley(engine, type) || isLeftOpen(engine, stored))))
    return [];
  const observations = [stored, ...declarations.map((each) => observationOf(engine, module, each.node))];
  const forms = customaryFormsOf(file, type);
  // Of a container that is also filled with unknown values, only the class is certain.
  const isPartial = observations.some((each) => each && isSample(engine, each));
  return isPartial ? forms.filter((form) => membersOf(form).every(({ args }) => args.every(isGradual))) : forms;
}

/** A subclass gives the attribute a value of unknown type. */
function isLeftOpen(engine: Engine, stored: Clue): boolean {
  return cluesOf(engine, stored).some(({ kind, type }) => kind === 'subclass' && isGradual(type));
}

/** Whether an annotation in a class's body does nothing, there and in every class that inherits it. */
export function ignoresAnnotations(engine: Engine, cls: Handle): boolean {
  return [cls, ...descendantsOf(engine, cls)].every((each) => meaningOfAnnotationsIn(engine, each) === 'none');
}
