/** `Union`, `Callable`, `Literal`, `Self` and the other forms of `typing`, in a type expression. */

import { handleOfCall, handleOfNode } from '../../program/handles.js';
import { classOfMethod, enclosingClass } from '../../syntax/enclosing.js';
import type { Expression, FunctionDef, Subscript } from '../../syntax/tree.js';
import { classObject, functionOf, gradualCallable, instanceOf, selfTypeOf } from '../../types/construct.js';
import { isGradual, isLiteral, isNone } from '../../types/predicates.js';
import { Trait } from '../../types/signature.js';
import { classOfInstances, typeVariablesIn } from '../../types/substitute.js';
import type { FunctionType, InstanceType, Type, TypeVarType } from '../../types/type.js';
import { mapUnion, membersOf, unionOf } from '../../types/union.js';
import { isSubclass } from '../classes/header.js';
import { noteType, report } from '../context.js';
import { traitsOf } from '../declarations/traits.js';
import { constantTypeOf } from '../expressions/constants.js';
import { infer } from '../expressions/expression.js';
import { resolveReference, standardNameOf } from '../names/resolve.js';
import { noneType, standardClass, standardInstance } from '../standard.js';
import { isSwitchedOn } from '../switches.js';
import { checkTypedDictItems } from '../synthesis/factory-arguments.js';
import { unfold } from './aliases.js';
import { type FormName, formOf, meaningOf } from './meaning.js';
import { indexesOf } from './mentions.js';
import { evaluateParameters, unpackedOperand } from './type-arguments.js';
import { evaluateType, inferOutOfOrder, invalid, type Site } from './type-expression.js';

/** `args` is undefined where the form has no brackets. */
export function evaluateForm(
  site: Site,
  name: FormName,
  node: Expression,
  args: readonly Expression[] | undefined,
): Type {
  const { engine } = site.cx;
  const plain = plainFormOf(site, name, node);
  if (plain) return args ? invalid(site, node, `"${name}" takes no type arguments`) : plain;
  switch (name) {
    case 'Callable':
      return args
        ? evaluateCallable(site, node, args)
        : gradualCallable(engine, engine.types.unknown, engine.types.unknown);
    case 'TypeForm':
      return standardInstance(engine, 'typing_extensions.TypeForm', [
        args ? onlyArgument(site, name, node, args) : engine.types.any,
      ]);
    case 'Union':
    case 'Optional':
    case 'Literal':
    case 'Annotated':
    case 'TypeGuard':
    case 'TypeIs':
      if (args) return evaluateApplied(site, name, node, args);
      return site.isValue ? engine.types.unknown : invalid(site, node, `"${name}" needs arguments`);
    default:
      if (name === 'TypedDict' && args?.length === 1 && args[0]!.kind === 'Dict')
        return evaluateInlineTypedDict(site, node, args[0]!);
      if (!site.isValue) return invalid(site, node, `"${name}" is not allowed here`);
      return args?.length === 1 && name !== 'Unpack' ? evaluateType(site, args[0]!) : engine.types.unknown;
  }
}

/** `type[X]`. */
export function evaluateClassOf(site: Site, node: Subscript): Type {
  const { engine } = site.cx;
  const argument = onlyArgument(site, 'type', node, indexesOf(node));
  // Unfolding here would evaluate the alias that is being defined.
  const instances = site.isInAlias ? argument : unfold(engine, argument);
  return mapUnion(engine, instances, (member) => {
    if (member.kind === 'function' && !site.isValue)
      invalid(site, node.index, 'A callable type has no class to name in "type[...]"');
    return member.kind === 'class'
      ? classObject(engine, standardInstance(engine, 'builtins.type'))
      : classOfInstances(engine, member);
  });
}

/** Notes the metadata of `Annotated[T, ...]`, and gives `T` unevaluated. */
export function annotatedOperand(site: Site, node: Expression, args: readonly Expression[]): Expression {
  if (args.length < 2 && !(site.isValue && meaningOf(site.cx.engine, site.cx.frame.module, args[0]!).kind === 'value'))
    invalid(site, node, '"Annotated" needs a type and at least one annotation');
  // Only a checker or an editor wants the metadata, and `roots.ts` evaluates it for them.
  return args[0]!;
}

function plainFormOf(site: Site, name: FormName, node: Expression): Type | undefined {
  const { engine } = site.cx;
  switch (name) {
    case 'Any':
      return engine.types.any;
    case 'Never':
      return engine.types.never;
    case 'NoReturn':
      return engine.types.noReturn;
    case 'LiteralString':
      return standardInstance(engine, 'typing_extensions.LiteralString');
    case 'Self':
      return evaluateSelf(site, node);
    default:
      return undefined;
  }
}

function evaluateApplied(site: Site, name: FormName, node: Expression, args: readonly Expression[]): Type {
  const { engine } = site.cx;
  switch (name) {
    case 'Union':
      if (args.length === 1 && !site.isValue && !unpackedOperand(site, args[0]!))
        invalid(site, node, '"Union" needs two or more types');
      return unionOf(
        engine,
        args.map((argument) => evaluateType(site, argument)),
      );
    case 'Optional':
      return unionOf(engine, [onlyArgument(site, name, node, args), noneType(engine)]);
    case 'Literal':
      return unionOf(
        engine,
        args.map((argument) => noteType(site.cx, argument, evaluateLiteral(site, argument))),
      );
    case 'Annotated':
      return evaluateType(site, annotatedOperand(site, node, args));
    default:
      return standardInstance(engine, name === 'TypeIs' ? 'typing_extensions.TypeIs' : 'typing.TypeGuard', [
        onlyArgument(site, name, node, args),
      ]);
  }
}

function onlyArgument(site: Site, name: string, node: Expression, args: readonly Expression[]): Type {
  return args.length === 1
    ? evaluateType(site, args[0]!)
    : invalid(site, node, `"${name}" takes exactly one type argument`);
}

/** `TypedDict[{"year": int}]` (PEP 764). */
function evaluateInlineTypedDict(site: Site, node: Expression, items: Expression): Type {
  const { cx } = site;
  if (!isSwitchedOn(cx.engine, cx.frame.module, 'enableExperimentalFeatures')) {
    return invalid(site, node, 'An inline TypedDict needs the setting "enableExperimentalFeatures"');
  }
  checkTypedDictItems(cx, items);
  return instanceOf(cx.engine, handleOfCall(cx.frame.module, node, '<TypedDict>'));
}

/** In `pick: Callable[[list[T]], T]` no function or class binds `T`, so the callable is itself generic. */
function evaluateCallable(site: Site, node: Expression, args: readonly Expression[]): Type {
  if (site.binder || site.isValue || site.isInAlias) return evaluateSignature(site, node, args);
  const { engine } = site.cx;
  const { of: signature } = evaluateSignature({ ...site, binder: 'callable' }, node, args);
  const typeParameters = typeVariablesIn(engine, functionOf(engine, signature)).filter(({ of }) => !of.owner);
  return functionOf(engine, { ...signature, typeParameters });
}

function evaluateSignature(site: Site, node: Expression, args: readonly Expression[]): FunctionType {
  const { engine } = site.cx;
  if (args.length !== 2) {
    invalid(site, node, '"Callable" takes a list of parameters and a return type');
    return gradualCallable(engine, engine.types.unknown, engine.types.unknown);
  }
  const parameters = evaluateParameters(site, args[0]!);
  const returnType = evaluateType(site, args[1]!);
  if (parameters.kind !== 'function') return functionOf(engine, { paramSpec: parameters as TypeVarType, returnType });
  return functionOf(engine, { ...parameters.of, returnType, traits: parameters.of.traits & ~Trait.ParametersOnly });
}

function evaluateLiteral(site: Site, node: Expression): Type {
  const { engine, frame } = site.cx;
  const isNested =
    formOf(engine, frame.module, node) === 'Literal' || meaningOf(engine, frame.module, node).kind === 'alias';
  const isReference = node.kind === 'Attribute' || node.kind === 'Name';
  let type = constantTypeOf(engine, node);
  if (isNested) type = evaluateType(site, node);
  else if (isReference) type = site.isValue ? infer(site.cx, node) : inferOutOfOrder(site.cx, node);

  // A variable may hold a literal, but only an enum member may be named.
  const isAllowed = (member: Type): boolean =>
    isGradual(member) ||
    isNone(member) ||
    (isLiteral(member) &&
      (isNested || !isReference || (member.kind === 'instance' && namesMember(site, node, member))));
  if (type && membersOf(type).every(isAllowed)) return type;
  if (site.isValue && !constantTypeOf(engine, node)) return engine.types.unknown;
  return invalid(site, node, '"Literal" takes None, an int, bool, str or bytes, or an enum member');
}

/** `Color.RED`, or `RED` within the enum; stubs and constants also give members second names, as `signal.SIGINT`. */
function namesMember({ cx: { engine, frame }, isValue }: Site, node: Expression, member: InstanceType): boolean {
  if (member.of.module.name === 'builtins') return false;
  const resolution = resolveReference(engine, frame.module, node);
  if (isValue || resolution.kind !== 'declaration' || resolution.symbol.scope.kind === 'class') return true;
  return resolution.module.isStub || /^[A-Z_]/.test(resolution.symbol.name);
}

function evaluateSelf(site: Site, node: Expression): Type {
  const { cx } = site;
  const { engine, frame } = cx;
  const classNode = enclosingClass(node);
  if (!classNode && site.isValue) return engine.types.unknown;
  const cls = classNode && handleOfNode(frame.module, classNode);
  const fault = cls ? faultOfSelf(site, node) : 'outside a class';
  const isInMetaclass = cls && !frame.module.isStub && isSubclass(engine, cls, standardClass(engine, 'builtins.type'));
  if (cls && !fault && !isInMetaclass) return selfTypeOf(engine, cls);
  report(cx, 'reportGeneralTypeIssues', node, `"Self" has no meaning ${fault ?? 'in a metaclass'}`);
  return engine.types.unknown;
}

function faultOfSelf({ cx, isInAlias }: Site, node: Expression): string | undefined {
  if (isInAlias) return 'in a type alias';
  let method: FunctionDef | undefined;
  for (let parent = node.parent; parent && parent.kind !== 'ClassDef'; parent = parent.parent) {
    if (parent.kind === 'FunctionDef') method = parent;
  }
  if (!method || !classOfMethod(method) || method.name.name === '__new__') return undefined;
  const { engine, frame } = cx;
  if (traitsOf(engine, frame.module, method).traits & Trait.Static) return 'in a static method';
  const receiver = method.parameters[0]?.annotation;
  const isClass =
    receiver?.kind === 'Subscript' &&
    /^(?:builtins\.type|typing\.Type)$/.test(standardNameOf(engine, frame.module, receiver.value) ?? '');
  const isVariable =
    receiver && meaningOf(engine, frame.module, isClass ? receiver.index : receiver).kind === 'typeVariable';
  return isVariable ? 'where "self" has a type variable of its own' : undefined;
}
