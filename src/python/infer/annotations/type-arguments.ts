/** What stands between the brackets of a generic: types, unpacked tuples, and lists of parameters. */

import { nodeOf } from '../../program/handles.js';
import { Limit } from '../../program/limits.js';
import { noteLimit } from '../../program/marks.js';
import type { Expression, Subscript } from '../../syntax/tree.js';
import { functionOf, gradualParameters, repeated } from '../../types/construct.js';
import type { Handle } from '../../types/handle.js';
import { isGradual, isTuple, isTypeVarTuple, isVariadic } from '../../types/predicates.js';
import { type Parameter, parameter, Trait } from '../../types/signature.js';
import { spreadParameter } from '../../types/substitute.js';
import type { Type, TypeVariable, TypeVarType } from '../../types/type.js';
import { headerOf } from '../classes/header.js';
import { noteType, report } from '../context.js';
import { frameworkOf } from '../framework.js';
import { tupleOf } from '../standard.js';
import { unfold } from './aliases.js';
import { formOf, meaningOf } from './meaning.js';
import { indexesOf } from './mentions.js';
import { evaluateType, evaluateVariable, invalid, type Site, throughQuotes } from './type-expression.js';
import { boundsOf, defaultArgumentsOf, typeParametersOf } from './type-variables.js';

/** One argument for each parameter of a class or alias. */
export function evaluateArguments(site: Site, owner: Handle, node: Subscript): readonly Type[] {
  const { engine } = site.cx;
  const parameters = typeParametersOf(engine, owner);
  const nodes = indexesOf(node);
  const pack = parameters.findIndex(isTypeVarTuple);
  if (pack >= 0) return defaultArgumentsOf(engine, owner, argumentsAroundPack(site, parameters, pack, node));
  if (
    parameters.length === 1 &&
    parameters[0]!.of.form === 'paramSpec' &&
    !(nodes.length === 1 && isParameterList(site, nodes[0]!))
  ) {
    // `Handler[int, str]` is short for `Handler[[int, str]]`.
    return [parametersFrom(site, isEmptyTuple(nodes) ? [] : nodes)];
  }
  const isCustomary = frameworkOf(engine, owner)?.typeParameters?.(owner) !== undefined;
  if (isEmptyTuple(nodes) && parameters.length > 0) {
    checkEnough(site, parameters, node);
    return defaultArgumentsOf(engine, owner);
  }
  if (nodes.length > parameters.length && !isCustomary && (parameters.length > 0 || !mayBeGeneric(site, owner))) {
    const count = parameters.length === 0 ? 'no type arguments' : `at most ${parameters.length}`;
    report(site.cx, 'reportInvalidTypeArguments', nodes[parameters.length]!, `"${owner.name}" takes ${count}`);
  }
  const given = nodes
    .slice(0, parameters.length)
    .map((argument, i) => evaluateArgument(site, parameters[i]!, argument));
  checkEnough(site, parameters.slice(nodes.length), node);
  return defaultArgumentsOf(engine, owner, given);
}

/** The default of a type variable. */
export function evaluateDefault(site: Site, form: TypeVariable['form'], node: Expression): Type {
  if (form === 'paramSpec') return evaluateParameters(site, node);
  if (form !== 'typeVarTuple') return evaluateType(site, node);
  const elements = evaluateUnpacked(site, node);
  return elements
    ? tupleOf(site.cx.engine, elements)
    : invalid(site, node, 'The default of a TypeVarTuple must be unpacked');
}

export function evaluateTupleElements(site: Site, nodes: readonly Expression[]): readonly Type[] {
  if (isEmptyTuple(nodes)) return [];
  if (nodes.length !== 2 || !isEllipsis(nodes[1]!)) return evaluateElements(site, nodes);
  const { engine } = site.cx;
  const isUnpacked = unpackedOperand(site, nodes[0]!) !== undefined;
  return [
    repeated(
      engine,
      isUnpacked ? invalid(site, nodes[1]!, '"..." cannot repeat an unpacked type') : evaluateType(site, nodes[0]!),
    ),
  ];
}

/** The value of a ParamSpec: `[int, str]`, `...`, `P` or `Concatenate[int, P]`. */
export function evaluateParameters(site: Site, node: Expression): Type {
  return throughQuotes(site, node, (inner, list) =>
    noteType(site.cx, list, parametersDenotedBy(inner, list), 'denoted'),
  );
}

/** What `*X` or `Unpack[X]` unpacks. */
export function unpackedOperand({ cx }: Site, node: Expression): Expression | undefined {
  if (node.kind === 'Starred') return node.value;
  return node.kind === 'Subscript' && formOf(cx.engine, cx.frame.module, node) === 'Unpack' ? node.index : undefined;
}

/** The elements that `*Ts` or `*tuple[...]` stands for; undefined if the node is not unpacked. */
export function evaluateUnpacked(outer: Site, quoted: Expression): readonly Type[] | undefined {
  return throughQuotes(outer, quoted, (site, node) => {
    const operand = unpackedOperand(site, node);
    if (!operand) return undefined;
    const { engine } = site.cx;
    const pack = throughQuotes(site, operand, (inner, name) => variableOfForm(inner, name, 'typeVarTuple'));
    if (pack) return [pack];
    const type = unfold(engine, evaluateType(site, operand));
    if (isTuple(type)) return type.args;
    if (!isGradual(type)) invalid(site, node, 'Only a tuple or a TypeVarTuple can be unpacked here');
    return [repeated(engine, engine.types.unknown)];
  });
}

export function variableOfForm(site: Site, node: Expression, form: TypeVariable['form']): TypeVarType | undefined {
  const meaning = meaningOf(site.cx.engine, site.cx.frame.module, node);
  if (meaning.kind !== 'typeVariable' || meaning.form !== form) return undefined;
  return noteType(site.cx, node, evaluateVariable(site, node, meaning), 'denoted');
}

function evaluateArgument(site: Site, variable: TypeVarType, node: Expression): Type {
  return variable.of.form === 'paramSpec' ? evaluateParameters(site, node) : evaluateType(site, node);
}

/** A class with an unknown base, or with `__class_getitem__`, may take arguments that we cannot see. */
function mayBeGeneric({ cx, isValue }: Site, owner: Handle): boolean {
  const node = nodeOf(cx.engine, owner);
  return node?.kind === 'ClassDef' && (isValue || headerOf(cx.engine, owner).hasUnknownBase);
}

function checkEnough({ cx }: Site, missing: readonly TypeVarType[], node: Subscript): void {
  const required = missing.find((variable) => !boundsOf(cx.engine, variable).defaultType);
  if (required)
    report(cx, 'reportInvalidTypeArguments', node, `The type argument for "${required.of.name}" is missing`);
}

function argumentsAroundPack(
  site: Site,
  parameters: readonly TypeVarType[],
  pack: number,
  node: Subscript,
): (Type | undefined)[] {
  const { engine } = site.cx;
  const isEmpty = isEmptyTuple(indexesOf(node));
  const nodes = isEmpty ? [] : [...indexesOf(node)];
  const before = parameters.slice(0, pack);
  const after = parameters.slice(pack + 1);
  // A ParamSpec after the pack may be left to its default.
  const isOmitted = (variable: TypeVarType): boolean =>
    variable.of.form === 'paramSpec' && !(nodes.length > 0 && isParameterList(site, nodes.at(-1)!));
  const take = (variable: TypeVarType, from: 0 | -1): Type | undefined => {
    const next = nodes.at(from);
    if (!next || throughQuotes(site, next, unpackedOperand) || (from < 0 && isOmitted(variable))) return undefined;
    nodes.splice(from, 1);
    return evaluateArgument(site, variable, next);
  };
  const head = before.map((variable) => take(variable, 0));
  const tail = after.toReversed().map((variable) => take(variable, -1));
  const elements = [...evaluateElements(site, nodes)];

  // `Pair[*tuple[int, ...]]` lends its element to the parameters around the pack.
  const borrow = (given: Type | undefined, variable: TypeVarType, from: 0 | -1): Type | undefined => {
    const element = elements.at(from);
    if (given || variable.of.form !== 'typeVar') return given;
    if (element?.kind === 'repeated') return element.of;
    if (element && !isVariadic(element)) return elements.splice(from, 1)[0];
    checkEnough(site, [variable], node);
    return undefined;
  };
  const first = head.map((given, i) => borrow(given, before[i]!, 0));
  const last = tail.map((given, i) => borrow(given, after.at(-1 - i)!, -1)).reverse();
  const usesDefault = nodes.length === 0 && !isEmpty && boundsOf(engine, parameters[pack]!).defaultType;
  return [...first, usesDefault ? undefined : tupleOf(engine, elements), ...last];
}

function evaluateElements(site: Site, nodes: readonly Expression[]): readonly Type[] {
  const elements: Type[] = [];
  for (const node of nodes) {
    const next = evaluateUnpacked(site, node) ?? [packWithoutStar(site, node) ?? evaluateType(site, node)];
    if (next.length > Limit.unpackedLength) return ofUnknownLength(site);
    if (next.some(isVariadic) && elements.some(isVariadic))
      invalid(site, node, 'Only one part may be of unbounded length');
    else elements.push(...next);
  }
  return elements;
}

function ofUnknownLength({ cx: { engine } }: Site): readonly Type[] {
  noteLimit(engine, 'unpackedLength');
  return [repeated(engine, engine.types.unknown)];
}

/** `tuple[Ts]` is an error, but what it means is plain. */
function packWithoutStar(site: Site, node: Expression): Type | undefined {
  const pack = variableOfForm(site, node, 'typeVarTuple');
  if (pack) invalid(site, node, `"${pack.of.name}" must be unpacked, as "*${pack.of.name}"`);
  return pack;
}

function isParameterList(outer: Site, quoted: Expression): boolean {
  return throughQuotes(outer, quoted, ({ cx }, node) => {
    if (node.kind === 'List' || isEllipsis(node) || formOf(cx.engine, cx.frame.module, node) === 'Concatenate')
      return true;
    const meaning = meaningOf(cx.engine, cx.frame.module, node);
    return meaning.kind === 'typeVariable' && meaning.form === 'paramSpec';
  });
}

function parametersDenotedBy(site: Site, node: Expression): Type {
  const { engine, frame } = site.cx;
  if (node.kind === 'List') return parametersFrom(site, node.elements);
  if (isEllipsis(node)) return gradualParameters(engine, engine.types.any);
  if (node.kind === 'Subscript' && formOf(engine, frame.module, node) === 'Concatenate')
    return evaluateConcatenate(site, node);
  const paramSpec = variableOfForm(site, node, 'paramSpec');
  if (paramSpec) return paramSpec;
  const type = evaluateType(site, node);
  if (
    type.kind === 'any' &&
    node.parent?.parent &&
    formOf(engine, frame.module, node.parent.parent as Expression) !== 'Callable'
  ) {
    return gradualParameters(engine, type);
  }
  if (type.kind !== 'unknown' && !site.isValue)
    invalid(site, node, 'Expected a list of parameter types, "...", a ParamSpec or Concatenate');
  return gradualParameters(engine, engine.types.unknown);
}

function evaluateConcatenate(site: Site, node: Subscript): Type {
  const { engine } = site.cx;
  const nodes = indexesOf(node);
  const last = nodes.at(-1)!;
  const leading = positionalParameters(site, nodes.slice(0, -1));
  const isTail = last.kind !== 'List' && last.kind !== 'Subscript' && isParameterList(site, last);
  if (!isTail) invalid(site, last, 'Concatenate must end with a ParamSpec or "..."');
  const tail = isTail ? evaluateParameters(site, last) : gradualParameters(engine, engine.types.unknown);
  if (tail.kind === 'function')
    return functionOf(engine, { ...tail.of, parameters: [...leading, ...tail.of.parameters] });
  const paramSpec = tail as TypeVarType;
  return functionOf(engine, {
    parameters: leading,
    paramSpec,
    returnType: engine.types.any,
    traits: Trait.ParametersOnly,
  });
}

function parametersFrom(site: Site, nodes: readonly Expression[]): Type {
  const { engine } = site.cx;
  const parameters = positionalParameters(site, nodes);
  return functionOf(engine, { parameters, returnType: engine.types.any, traits: Trait.ParametersOnly });
}

function positionalParameters(site: Site, nodes: readonly Expression[]): readonly Parameter[] {
  const elements = evaluateElements(site, nodes);
  const open = elements.findIndex(isVariadic);
  const fixed = (open < 0 ? elements : elements.slice(0, open)).map((type) => parameter('positionalOnly', '', type));
  if (open < 0) return fixed;
  const rest = { ...parameter('variadic', 'args', tupleOf(site.cx.engine, elements.slice(open))), isUnpacked: true };
  return [...fixed, ...spreadParameter(rest)];
}

function isEllipsis(node: Expression): boolean {
  return node.kind === 'Constant' && node.value === '...';
}

function isEmptyTuple([first, second]: readonly Expression[]): boolean {
  return !second && first?.kind === 'Tuple' && first.elements.length === 0;
}
