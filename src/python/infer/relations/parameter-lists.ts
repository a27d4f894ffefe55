/** Whether one list of parameters accepts every call that another does. */

import type { Engine } from '../../program/engine.js';
import { functionOf, repeated } from '../../types/construct.js';
import { isObject, isTuple } from '../../types/predicates.js';
import type { Layout } from '../../types/signature.js';
import { hasTrait, type Parameter, type Signature, Trait } from '../../types/signature.js';
import type { Type } from '../../types/type.js';
import { printType } from '../print.js';
import { relate } from './assignable.js';
import { describeParameter, layoutOf, parameterNamed } from './parameters.js';
import { relateToUndeclared } from './receivers.js';
import { type Relation, refuse, tentatively } from './relation.js';
import { relateElements } from './tuples.js';

/** One side of the comparison. */
interface Side extends Layout {
  readonly signature: Signature;
  readonly isGradual: boolean;
}

function sideOf(engine: Engine, signature: Signature): Side {
  const layout = layoutOf(engine, signature);
  return { ...layout, signature, isGradual: hasTrait(signature, Trait.Gradual) };
}

export function relateParameters(relation: Relation, from: Signature, to: Signature): boolean {
  const { engine, solver } = relation;
  const source = sideOf(engine, from);
  const target = sideOf(engine, to);
  if (to.paramSpec && solver?.boundsOf(to.paramSpec) && !(from.paramSpec && isLonger(target, source))) {
    const rest = parametersAfter(engine, from, target.positional.length);
    return relatePositional(relation, source, target) && relate(relation, rest, to.paramSpec);
  }
  if (from.paramSpec && solver?.boundsOf(from.paramSpec)) {
    const count = source.positional.length;
    const head = { ...target, positional: target.positional.slice(0, count) };
    if (head.positional.length < count && !target.variadic)
      return refuseExtra(relation, source, head.positional.length);
    return (
      relatePositional(relation, source, head) && relate(relation, from.paramSpec, parametersAfter(engine, to, count))
    );
  }
  if (from.paramSpec?.of !== to.paramSpec?.of && !target.isGradual && !(to.paramSpec && takesAnything(source))) {
    return refuse(relation, () => `its parameters are not those of "${(to.paramSpec ?? from.paramSpec)!.of.name}"`);
  }
  // The first of the arguments for `P` would go to the extra parameter, default or not.
  if (from.paramSpec && to.paramSpec && isLonger(source, target))
    return refuseExtra(relation, source, target.positional.length);
  if (source.variadic?.isUnpacked || target.variadic?.isUnpacked) {
    return (
      relateAsTuples(relation, source, target) && relateKeywords(relation, source, target, source.positional.length)
    );
  }
  return (
    relatePositional(relation, source, target) &&
    relateVariadic(relation, source, target) &&
    relateKeywords(relation, source, target, target.positional.length)
  );
}

function isLonger(a: Side, b: Side): boolean {
  return a.positional.length > b.positional.length;
}

function takesAnything({ isGradual, variadic, keywords }: Side): boolean {
  return isGradual || [variadic, keywords].every((one) => one && (isObject(one.type) || one.type.kind === 'any'));
}

/** What is left for a ParamSpec once `count` positional arguments are given. */
function parametersAfter(engine: Engine, signature: Signature, count: number): Type {
  const parameters = signature.parameters.filter(
    ({ form }, i) => i >= count || (form !== 'positionalOnly' && form !== 'standard'),
  );
  const { name, paramSpec, deprecation, traits } = signature;
  if (parameters.length === 0 && paramSpec) return paramSpec;
  return functionOf(engine, {
    name,
    parameters,
    paramSpec,
    deprecation,
    returnType: engine.types.any,
    traits: (traits & Trait.Gradual) | Trait.ParametersOnly,
  });
}

function relatePositional(relation: Relation, source: Side, target: Side): boolean {
  return target.positional.every((wanted, i) => {
    const given = source.positional[i] ?? source.variadic;
    if (!given) return refuse(relation, () => `it has no positional parameter for ${describeParameter(wanted, i)}`);
    if (!relateParameter(relation, given, wanted, i)) return false;
    if (wanted.form !== 'standard' || isNameExempt(wanted.name) || target.signature.paramSpec) return true;
    if (given.form === 'standard' && given.name === wanted.name) return true;
    const byName = given.form === 'standard' ? undefined : (parameterNamed(source, wanted.name) ?? source.keywords);
    if (byName && given.form === 'variadic') return relateParameter(relation, byName, wanted, i);
    if (byName && source.isGradual) return true;
    return refuse(relation, () => `it does not take ${describeParameter(wanted, i)} by that name`);
  });
}

/** A name such as `_` says that the parameter is not meant to be passed by keyword. */
function isNameExempt(name: string): boolean {
  return name.startsWith('_');
}

function relateVariadic(relation: Relation, source: Side, target: Side): boolean {
  const wanted = target.variadic;
  if (!wanted || target.isGradual) return true;
  if (!source.variadic) return refuse(relation, () => `it lacks "*${wanted.name}"`);
  const takers = [...source.positional.slice(target.positional.length), source.variadic];
  return takers.every((given, i) => relateParameter(relation, given, wanted, target.positional.length + i));
}

/** With `*args: *Ts` on either side, all positional parameters are compared as one tuple. */
function relateAsTuples(relation: Relation, source: Side, target: Side): boolean {
  const { engine } = relation;
  const wanted = elementsOf(engine, target, target.positional.length);
  const required = source.positional.filter((one) => !one.defaultType).length;
  for (let count = source.positional.length; count >= required; count--) {
    if (tentatively(relation, () => relateElements(relation, wanted, elementsOf(engine, source, count)))) return true;
  }
  return false;
}

function elementsOf(engine: Engine, { positional, variadic }: Side, count: number): readonly Type[] {
  const fixed = positional.slice(0, count).map((one) => acceptedBy(engine, one));
  if (!variadic || count < positional.length) return fixed;
  if (!variadic.isUnpacked) return [...fixed, repeated(engine, acceptedBy(engine, variadic))];
  return isTuple(variadic.type) ? [...fixed, ...variadic.type.args] : [...fixed, variadic.type];
}

/** `filled` counts the source's parameters that are given by position. */
function relateKeywords(relation: Relation, source: Side, target: Side, filled: number): boolean {
  const open = new Set([...source.positional.slice(filled), ...source.keywordOnly]);
  for (const wanted of target.keywordOnly) {
    const named = parameterNamed(source, wanted.name);
    const given = named && open.delete(named) ? named : source.keywords;
    if (!given) return refuse(relation, () => `it lacks the keyword parameter "${wanted.name}"`);
    if (!relateParameter(relation, given, wanted, 0)) return false;
  }
  if (target.isGradual) return true;
  for (const given of open) {
    if (!given.defaultType) return refuseExtra(relation, source, source.positional.indexOf(given), given);
  }
  const wanted = target.keywords;
  const lacksKeywords = wanted
    ? !source.keywords
    : target.hasUnpackedKeywords && !source.keywords && !source.hasUnpackedKeywords;
  if (lacksKeywords) return refuse(relation, () => `it lacks "**${wanted?.name ?? 'kwargs'}"`);
  if (!wanted) return true;
  const takers = [...open, source.keywords!].filter(({ form }) => form !== 'positionalOnly');
  return takers.every((given) => relateParameter(relation, given, wanted, 0));
}

function refuseExtra(relation: Relation, source: Side, position: number, extra = source.positional[position]!): false {
  return refuse(relation, () => `it also requires ${describeParameter(extra, position)}`);
}

function relateParameter(relation: Relation, given: Parameter, wanted: Parameter, position: number): boolean {
  const { engine } = relation;
  const isOptional = given.defaultType || given.form === 'variadic' || given.form === 'keywords';
  if (wanted.defaultType && !isOptional) {
    return refuse(relation, () => `its ${describeParameter(given, position)} has no default`);
  }
  const passed = acceptedBy(engine, wanted);
  const fits = given.isDeclared ? relate(relation, passed, given.type) : relateToUndeclared(relation, passed, given);
  if (fits) return true;
  return refuse(
    relation,
    () => `its ${describeParameter(given, position)} does not accept "${printType(engine, passed)}"`,
  );
}

/** A guessed type restricts nothing. */
function acceptedBy(engine: Engine, { type, isDeclared }: Parameter): Type {
  return isDeclared ? type : engine.types.unknown;
}
