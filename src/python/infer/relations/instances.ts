/** Assignability to an instance of a class: by inheritance with variance, by promotion, or else by structure. */

import type { Engine } from '../../program/engine.js';
import { functionOf } from '../../types/construct.js';
import { isFunctionLike, isInstanceOf, isLiteral, isNone, isTuple } from '../../types/predicates.js';
import type { InstanceType, Type, TypeVarType } from '../../types/type.js';
import { Contains, type FunctionType } from '../../types/type.js';
import { unfold } from '../annotations/aliases.js';
import { typeSpelledBy } from '../annotations/annotation.js';
import { typeParametersOf } from '../annotations/type-variables.js';
import { nominalInstanceOf, upcast } from '../classes/generics.js';
import { headerOf, isFinalClass, isSubclass } from '../classes/header.js';
import { printType } from '../print.js';
import { standardClass, strType } from '../standard.js';
import { typedDictAsMapping, typedDictMismatch } from '../typed-dicts/relations.js';
import { isAssignable, relate } from './assignable.js';
import { spreadGradual } from './bounds.js';
import { isClassAtRunTime, isNewTypeItself, widestClassOf } from './class-objects.js';
import { relateToProtocol } from './protocols.js';
import { assuming, because, keepingLiterals, type Relation, refuse, relatePart, tentatively } from './relation.js';
import { relateElements } from './tuples.js';
import { varianceOf } from './variance.js';

export function relateToInstance(relation: Relation, source: Type, target: InstanceType): boolean {
  const { engine } = relation;
  if (target.detail !== undefined) return false;
  switch (target.of.standardName) {
    case 'typing.LiteralString':
      if (isInstanceOf(source, 'types.NotImplementedType')) return true;
      return source.of === target.of || (isInstanceOf(source, 'builtins.str') && source.detail !== undefined);
    case 'typing.TypeForm':
      return relateToTypeForm(relation, source, target);
    case 'typing.TypeGuard':
      return source.of === target.of && relate(relation, source.args[0]!, target.args[0]!);
    case 'typing.TypeIs':
      return source.of === target.of && relateBothWays(relation, source.args[0]!, target.args[0]!);
    case 'types.GenericAlias':
      if (source.kind === 'class' && source.detail === 'exact' && source.of.args.length > 0) return true;
      break;
    case 'types.BuiltinFunctionType':
      // A stub does not say which of its functions are written in C.
      if (isFunctionLike(source)) return true;
      break;
    case 'types.MethodType':
      if (source.kind === 'function' && !source.of.name) return true;
  }
  if (isInstanceOf(target, 'builtins.type') && isClassAtRunTime(engine, source)) return true;
  if (isInstanceOf(target, 'builtins.type') && isNewTypeItself(engine, source)) return false;
  if (source.kind === 'class' && source.of.kind === 'typeVar') {
    // Iterating over a `type[E]` gives `E`, and not merely its bound.
    const keepsVariable = headerOf(engine, target.of).isProtocol && target.args.length > 0;
    if (keepsVariable && tentatively(relation, () => relateToProtocol(relation, source, target))) return true;
    return relate(relation, widestClassOf(engine, source.of), target);
  }
  if (source.kind === 'class' && source.of.kind !== 'instance' && isMetaclass(engine, target)) return true;

  const nominal = source.kind === 'instance' ? asNominal(engine, source, target) : nominalInstanceOf(engine, source);
  const header = headerOf(engine, target.of);
  if (nominal && header.isTypedDict && headerOf(engine, nominal.of).isTypedDict) {
    return assuming(engine, 'assignable', source, target, () => relateTypedDicts(relation, nominal, target));
  }
  const base = nominal && (nominal.of === target.of ? nominal : upcast(engine, nominal, target.of));
  // The literals of `(1, 2)` were inferred, whereas those of a `list[Literal[1]]` were declared.
  const isDeclared = !isTuple(source) || source.args[0]?.kind === 'repeated';
  if (base) return keepingLiterals(relation, isDeclared, () => relateArguments(relation, base, target));
  if (nominal && isPromoted(engine, nominal, target)) return true;
  if (nominal && mayInheritUnseen(engine, nominal, target)) {
    spreadGradual(relation, engine.types.unknown, target, 'lower');
    return true;
  }
  return header.isProtocol && relateToProtocol(relation, source, target);
}

/** Each is assignable to the other, as the arguments of an invariant parameter must be. */
export function relateBothWays(relation: Relation, a: Type, b: Type): boolean {
  if (a === b) return true;
  // Going down once, rather than once in each direction, keeps `list[list[...]]` linear.
  if (isSameShape(a, b)) return a.args.every((argument, i) => relateBothWays(relation, argument, b.args[i]!));
  const [first, second] =
    a.kind === 'function' && b.kind === 'function'
      ? [unnamedLike(relation, a, b), unnamedLike(relation, b, a)]
      : [a, b];
  return keepingLiterals(relation, true, () => relate(relation, first, second) && relate(relation, second, first));
}

/** `Callable[[int], str]` and `Concatenate[int, P]` cannot spell names, so names do not tell a function from them. */
function unnamedLike({ engine }: Relation, fn: FunctionType, model: FunctionType): FunctionType {
  const parameters = fn.of.parameters.map((one, i) => {
    const other = model.of.parameters[i];
    if (one.form !== 'standard' || other?.name !== '') return one;
    return { ...one, form: other.form, defaultType: model.of.paramSpec ? undefined : one.defaultType };
  });
  return functionOf(engine, { ...fn.of, parameters });
}

function isSameShape(a: Type, b: Type): boolean {
  if (a.kind !== 'instance' || a.of !== b.of || isTuple(a)) return false;
  return a.args.length > 0 && a.args.length === b.args.length;
}

function relateTypedDicts(relation: Relation, source: InstanceType, target: InstanceType): boolean {
  const relateItems = (from: Type, to: Type): boolean =>
    keepingLiterals(relation, true, () => relate(relation, from, to));
  const fault = typedDictMismatch(relation.engine, source, target, relateItems);
  return fault === undefined || refuse(relation, () => fault);
}

function asNominal(engine: Engine, source: InstanceType, target: InstanceType): InstanceType {
  if (isInstanceOf(source, 'typing.LiteralString')) return strType(engine);
  const isSeenAsMapping = target.args.length > 0 && !headerOf(engine, target.of).isTypedDict;
  return isSeenAsMapping && headerOf(engine, source.of).isTypedDict ? typedDictAsMapping(engine, source) : source;
}

function relateArguments(relation: Relation, source: InstanceType, target: InstanceType): boolean {
  if (isTuple(target)) return relateElements(relation, source.args, target.args);
  if (target.args.length === 0) return true;
  const { engine } = relation;
  return typeParametersOf(engine, target.of).every((variable, i) => {
    const from = source.args[i] ?? engine.types.unknown;
    const to = target.args[i] ?? engine.types.unknown;
    return from === to || relateArgument(relation, variable, from, to);
  });
}

function relateArgument(relation: Relation, variable: TypeVarType, source: Type, target: Type): boolean {
  const { engine } = relation;
  const variance = varianceOf(engine, variable);
  // A ParamSpec's value is held as a function, in which parameters already run the other way.
  const isReversed = (variance === 'contravariant') !== (variable.of.form === 'paramSpec');
  const [from, to] = isReversed ? [target, source] : [source, target];
  if (variance === 'invariant')
    return (
      relateBothWays(relation, source, target) ||
      refuse(relation, () => explainInvariance(engine, variable, source, target))
    );
  return relatePart(
    relation,
    () =>
      relate(
        relation,
        from,
        from.kind === 'function' && to.kind === 'function' && variable.of.form === 'paramSpec'
          ? unnamedLike(relation, to, from)
          : to,
      ),
    (inner) => {
      // Of containers in containers, only the innermost is worth naming.
      if (inner && from.of === to.of && from.kind === 'instance' && !isTuple(from)) return inner;
      return `"${printType(engine, unfold(engine, from))}" is not assignable to "${printType(engine, unfold(engine, to))}"${because(inner)}`;
    },
  );
}

/** What can be declared in place of a container, by code that only reads it. */
const READ_ONLY_VIEWS: ReadonlyMap<string | undefined, string> = new Map([
  ['builtins.list _T', 'Sequence'],
  ['builtins.dict _VT', 'Mapping'],
  ['builtins.set _T', 'AbstractSet'],
]);

function explainInvariance(engine: Engine, { of: { owner, name } }: TypeVarType, source: Type, target: Type): string {
  let [from, to] = [source, target];
  while (isSameShape(from, to)) {
    const index = from.args.findIndex(
      (each, i) => !isAssignable(engine, each, to.args[i]!) || !isAssignable(engine, to.args[i]!, each),
    );
    if (index < 0) break;
    [from, to] = [from.args[index]!, to.args[index]!];
  }
  const [given, wanted] = [from, to].map((type) => `"${printType(engine, unfold(engine, type))}"`);
  if (!isAssignable(engine, from, to) && !(to.flags & Contains.TypeVar))
    return `${given} is not assignable to ${wanted}`;
  const view = isAssignable(engine, source, target) ? READ_ONLY_VIEWS.get(`${owner?.standardName} ${name}`) : undefined;
  return `${owner?.name ?? name} is invariant, and ${given} is not the same as ${wanted}${view ? `; "${view}" would take it` : ''}`;
}

function relateToTypeForm(relation: Relation, source: Type, target: InstanceType): boolean {
  const { engine } = relation;
  const wanted = target.args[0] ?? engine.types.any;
  if (source.of === target.of)
    return keepingLiterals(relation, true, () => relate(relation, source.args[0] ?? engine.types.any, wanted));
  if (isInstanceOf(source, 'builtins.type')) return relate(relation, engine.types.any, wanted);
  // A valid form is known by its syntax, so one that comes as a mere value, as `Optional` alone does, is not valid.
  const isDoubtful = isInstanceOf(source, 'typing._SpecialForm') && source.carries?.kind !== 'function';
  if (isDoubtful && !(source.carries && isLiteral(source.carries))) return false;
  const spelled = source.kind === 'class' ? source.of : typeSpelledBy(engine, source);
  return spelled !== undefined && keepingLiterals(relation, true, () => relate(relation, spelled, wanted));
}

function isMetaclass(engine: Engine, instance: InstanceType): boolean {
  return isSubclass(engine, instance.of, standardClass(engine, 'builtins.type'));
}

/** `float` also means `int`, and `complex` means both. */
function isPromoted(engine: Engine, source: InstanceType, target: InstanceType): boolean {
  const isA = (name: string): boolean => isSubclass(engine, source.of, standardClass(engine, name));
  if (engine.target.promotesBytes && isInstanceOf(target, 'builtins.bytes'))
    return isA('builtins.bytearray') || isA('builtins.memoryview');
  if (isInstanceOf(target, 'builtins.float')) return isA('builtins.int');
  return isInstanceOf(target, 'builtins.complex') && (isA('builtins.int') || isA('builtins.float'));
}

function mayInheritUnseen(engine: Engine, source: InstanceType, target: InstanceType): boolean {
  const { hasUnknownBase, hasAnyBase } = headerOf(engine, source.of);
  if (!hasUnknownBase) return false;
  // A class that derives from `Any` on purpose, as a mock does, stands in for final classes too.
  if (hasAnyBase && !isNone(target)) return true;
  return isInstanceOf(source, 'types.NotImplementedType') || !(isNone(target) || isFinalClass(engine, target.of));
}
