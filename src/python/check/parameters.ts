/** A function's parameters: their defaults, and the forms that depend on their neighbours. */

import { annotationOf } from '../infer/annotations/annotation.js';
import { upperBoundOf } from '../infer/annotations/type-variables.js';
import { report } from '../infer/context.js';
import { withImpliedNone } from '../infer/declarations/function.js';
import { hasReceiver } from '../infer/declarations/traits.js';
import { isAssignable } from '../infer/relations/assignable.js';
import { typedDictOf } from '../infer/typed-dicts/shape.js';
import type { FunctionDef, Parameter } from '../syntax/tree.js';
import { walk } from '../syntax/walk.js';
import type { Signature } from '../types/signature.js';
import { typeVariablesIn } from '../types/substitute.js';
import type { Type, TypeVarType } from '../types/type.js';
import { type Checker, isEllipsis, isEnabled, reject, requireFit, typeOf } from './checker.js';
import { erased } from './erasure.js';

export function checkParameters(cx: Checker, node: FunctionDef, signature: Signature): void {
  for (const parameter of node.parameters) {
    checkDefault(cx, parameter);
    checkDefaultIsShared(cx, parameter);
  }
  checkHistoricalPositions(cx, node.parameters.slice(hasReceiver(node, signature) ? 1 : 0), node);
  checkParamSpecParts(cx, node, signature);
  checkUnpackedKeywords(cx, node);
}

function checkDefault(cx: Checker, { name, annotation, defaultValue }: Parameter): void {
  if (!annotation || !defaultValue || isEllipsis(defaultValue)) return;
  const { engine, module } = cx;
  const declared = withImpliedNone(engine, module, annotationOf(engine, module, annotation).type, defaultValue);
  const given = typeOf(cx, defaultValue);
  if (isAssignable(engine, given, declared)) return;
  // A default need suit only the calls that use it, and those solve the type variables to match.
  const wanted = declared.kind === 'typeVar' ? upperBoundOf(engine, declared) : erased(engine, declared);
  requireFit(cx, 'reportArgumentType', defaultValue, given, wanted, `The default of "${name.name}" must be`);
}

function checkDefaultIsShared(cx: Checker, { defaultValue }: Parameter): void {
  if (!defaultValue || cx.module.isStub || !isEnabled(cx, 'reportCallInDefaultInitializer')) return;
  walk(defaultValue, (part) => {
    const isMade = /^(?:Call|List|Set|Dict)$/.test(part.kind);
    if (isMade) report(cx, 'reportCallInDefaultInitializer', part, 'This value is made once, and shared by all calls');
    return !isMade && part.kind !== 'Lambda';
  });
}

/** Before `/`, two leading underscores marked a parameter as positional-only. */
function checkHistoricalPositions(cx: Checker, parameters: readonly Parameter[], node: FunctionDef): void {
  if (node.parameters[0]?.form === 'positionalOnly') return;
  const isMarked = ({ name: { name } }: Parameter): boolean => name.startsWith('__') && !name.endsWith('__');
  const standard = parameters.filter(({ form }) => form === 'standard');
  const late = standard.find((parameter, index) => index > 0 && isMarked(parameter) && !isMarked(standard[index - 1]!));
  if (late)
    reject(cx, late.name, `"${late.name.name}" is positional-only by its name, but follows a parameter that is not`);
}

function checkParamSpecParts(cx: Checker, node: FunctionDef, signature: Signature): void {
  const { engine } = cx;
  const { paramSpec, parameters, typeParameters } = signature;
  if (!paramSpec) {
    const stray = parameters.find(({ type }) => type.kind === 'typeVar' && type.detail);
    const at = stray && node.parameters.find(({ name }) => name.name === stray.name);
    if (!at) return;
    const { name } = (stray.type as TypeVarType).of;
    reject(cx, at, `"*args: ${name}.args" and "**kwargs: ${name}.kwargs" must end the signature together`);
    return;
  }
  const mentions = (type: Type | undefined): boolean =>
    type !== undefined && typeVariablesIn(engine, type).some(({ of }) => of === paramSpec.of);
  const isOwn = typeParameters.some(({ of }) => of === paramSpec.of) && node.typeParameters.length === 0;
  if (isOwn && !parameters.some(({ type }) => mentions(type)))
    reject(cx, node.parameters.at(-2)!, `Nothing here says which parameters ${paramSpec.of.name} stands for`);
  const between = node.parameters.find(({ form }) => form === 'keywordOnly');
  if (between) reject(cx, between, `No parameter can follow "*args: ${paramSpec.of.name}.args" but "**kwargs"`);
}

function checkUnpackedKeywords(cx: Checker, { parameters }: FunctionDef): void {
  const { engine, module } = cx;
  const last = parameters.at(-1);
  if (last?.form !== 'keywords' || !last.annotation) return;
  const { type, isUnpacked } = annotationOf(engine, module, last.annotation);
  const items = isUnpacked && type.kind === 'instance' ? typedDictOf(engine, type)?.items : undefined;
  const clash = parameters.find(
    ({ form, name }) => (form === 'standard' || form === 'keywordOnly') && items?.has(name.name),
  );
  if (clash)
    reject(cx, last.annotation, `"${clash.name.name}" is both a parameter and a key of the unpacked TypedDict`);
}
