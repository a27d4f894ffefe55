/** Calling a class: its metaclass's `__call__`, then `__new__`, then `__init__`. */

import type { Engine } from '../../program/engine.js';
import { classObject, instanceOf } from '../../types/construct.js';
import { isGradual } from '../../types/predicates.js';
import type { Type } from '../../types/type.js';
import { type ClassType, Contains, type InstanceType, type TypeVarType } from '../../types/type.js';
import { membersOf } from '../../types/union.js';
import { upperBoundOf } from '../annotations/type-variables.js';
import { headerOf } from '../classes/header.js';
import { instantiationProblem } from './abstract.js';
import { type Callable, constructorOf, isInstanceResult, takesAnything } from './constructor-signatures.js';
import { callFunction } from './dispatch.js';
import { type Outcome, outcomeOf, type Site } from './site.js';

export function callClass(site: Site, cls: ClassType): Outcome {
  const made = cls.of;
  if (isGradual(made)) return outcomeOf(made);
  if (made.kind === 'typeVar') return callClassVariable(site, made);
  const outcome = construct(site, cls, made);
  const problem = cls.detail === 'orSubclass' ? undefined : instantiationProblem(site.cx.engine, made, site.at);
  return problem ? { ...outcome, remarks: [...outcome.remarks, problem] } : outcome;
}

/** `cls()` for `cls: type[T]` takes the arguments of `T`'s bound, and makes a `T`. */
function callClassVariable(site: Site, variable: TypeVarType): Outcome {
  const { engine } = site.cx;
  let outcome = outcomeOf(variable);
  for (const bound of membersOf(upperBoundOf(engine, variable))) {
    if (bound.kind !== 'instance') continue;
    outcome = construct({ ...site, expected: undefined }, classObject(engine, bound), bound);
    if (outcome.problems.length > 0) break;
    if (!isInstanceResult(engine, outcome.type, bound)) return outcome;
  }
  return { ...outcome, type: variable };
}

function construct(site: Site, cls: ClassType, instance: InstanceType): Outcome {
  const { engine } = site.cx;
  const { metaclassCall, allocator, initializer, fallback } = constructorOf(engine, cls, instance);
  const isFinal = ({ type, problems }: Outcome): boolean =>
    problems.length > 0 || !isInstanceResult(engine, type, instance);
  // A call with faulty arguments still makes an instance.
  const settled = (outcome: Outcome): Outcome =>
    outcome.type === engine.types.unknown ? { ...outcome, type: instance } : outcome;

  if (metaclassCall) {
    const outcome = callFunction(site, metaclassCall);
    if (isFinal(outcome) || headerOf(engine, instance.of).isEnum) return settled(outcome);
  }
  if (!allocator) return settled(callFunction(site, initializer ?? fallback));

  const allocated = callFunction(site, allocator);
  if (!initializer || isFinal(allocated)) return settled(allocated);
  return settled(initialize(site, cls, allocator, initializer, allocated));
}

function initialize(
  site: Site,
  cls: ClassType,
  allocator: Callable,
  initializer: Callable,
  allocated: Outcome,
): Outcome {
  const { engine } = site.cx;
  const made = allocated.type;
  const isOwn = made.kind === 'instance' && made.of === cls.of.of;
  // If `__new__` learnt nothing of the type arguments, they are still for `__init__` to solve.
  const isOpen = isOwn && cls.detail === 'bare' && (takesAnything(allocator) || (made.flags & Contains.Unknown) !== 0);
  const specialized = isOwn && !isOpen ? constructorOf(engine, classObject(engine, made, 'exact'), made) : undefined;
  const initialized = callFunction(site, specialized?.initializer ?? initializer);
  if (initialized.problems.length > 0) return { ...initialized, type: made };
  if (takesAnything(initializer)) return allocated;
  const signatures = takesAnything(allocator)
    ? initialized.signatures
    : [...initialized.signatures, ...allocated.signatures];
  return { ...initialized, signatures, type: isOpen ? completedFrom(engine, initialized.type, made) : made };
}

/** What `__init__` leaves unsolved, `__new__` may have solved. */
function completedFrom(engine: Engine, initialized: Type, allocated: Type): Type {
  if (initialized.kind !== 'instance' || initialized.of !== allocated.of) return initialized;
  const args = initialized.args.map((one, i) => (one.kind === 'unknown' ? (allocated.args[i] ?? one) : one));
  return instanceOf(engine, initialized.of, args);
}
