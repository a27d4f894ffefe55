/** A `def` as a whole: its marks, its return annotation and its use of type variables. */

import { meaningsIn } from '../infer/annotations/mentions.js';
import { boundsOf } from '../infer/annotations/type-variables.js';
import { report } from '../infer/context.js';
import { ownTypeOf } from '../infer/declarations/decorators.js';
import { signatureOf } from '../infer/declarations/function.js';
import { declaredReturnOf } from '../infer/declarations/returns.js';
import { hasReceiver } from '../infer/declarations/traits.js';
import { standardNameOf } from '../infer/names/resolve.js';
import { isAssignable } from '../infer/relations/assignable.js';
import { classOfMethod } from '../syntax/enclosing.js';
import { lastNameOf, starsOf } from '../syntax/idioms.js';
import type { FunctionDef } from '../syntax/tree.js';
import { isInstanceOf, isNone, isTypeGuard } from '../types/predicates.js';
import { hasTrait, isPositional, type Signature, Trait } from '../types/signature.js';
import type { TypeVarType } from '../types/type.js';
import { membersOf } from '../types/union.js';
import { type Checker, isEnabled, quoted, reject } from './checker.js';
import { checkParameters } from './parameters.js';
import { checkReceiver } from './receivers.js';
import { checkReturnAnnotation } from './returns.js';

export function checkFunction(cx: Checker, node: FunctionDef): void {
  const signature = signatureOf(cx.engine, cx.module, node).of;
  checkParameters(cx, node, signature);
  checkReceiver(cx, node, signature);
  checkReturnAnnotation(cx, node);
  checkReturnIsAnnotated(cx, node);
  checkMarks(cx, node);
  checkSpecialReturn(cx, node, signature);
  checkVariablesRelate(cx, node, signature);
  if (node.typeParameters.length === 0) checkDefaultsComeLast(cx, node, signature);
  checkGetter(cx, node);
}

/** As in a list of type parameters, whose order is here that of first use. */
function checkDefaultsComeLast(cx: Checker, node: FunctionDef, { typeParameters }: Signature): void {
  const hasDefault = (variable: TypeVarType): boolean => boundsOf(cx.engine, variable).defaultType !== undefined;
  const first = typeParameters.findIndex(hasDefault);
  const late = first < 0 ? undefined : typeParameters.slice(first).find((each) => !hasDefault(each));
  if (late)
    reject(
      cx,
      node.name,
      `${late.of.name} needs a default, since it follows ${typeParameters[first]!.of.name}, which has one`,
    );
}

function checkGetter(cx: Checker, node: FunctionDef): void {
  const [decorator] = node.decorators;
  if (!decorator || standardNameOf(cx.engine, cx.module, decorator) !== 'builtins.property') return;
  const property = ownTypeOf(cx.engine, cx.module, node);
  const getter = property.kind === 'property' ? property.args[0] : undefined;
  const extra =
    getter?.kind === 'function' &&
    getter.of.parameters.slice(1).some(({ form, defaultType }) => !starsOf(form) && !defaultType);
  if (extra) report(cx, 'reportArgumentType', decorator, 'The getter of a property is given nothing but "self"');
}

/** An annotated parameter is enough to show that `__init__` is meant to be typed. */
function checkReturnIsAnnotated(cx: Checker, { name, returns, parameters }: FunctionDef): void {
  if (returns || !isEnabled(cx, 'reportMissingReturnType')) return;
  if (/^__init(?:_subclass)?__$/.test(name.name) && parameters.some(({ annotation }) => annotation)) return;
  report(cx, 'reportMissingReturnType', name, `"${name.name}" has no return annotation`);
}

/** Each decorator, with those whose results it cannot take, since they are no functions. */
const CLASHES = new Map([
  ['builtins.staticmethod', ['builtins.property', 'builtins.classmethod']],
  ['builtins.classmethod', ['builtins.staticmethod']],
  ['builtins.property', ['builtins.staticmethod']],
  ['typing.overload', ['builtins.property']],
]);

function checkMarks(cx: Checker, node: FunctionDef): void {
  const names = node.decorators.map((decorator) => standardNameOf(cx.engine, cx.module, decorator) ?? '');
  for (const [index, decorator] of node.decorators.entries()) {
    const [name, inner] = [names[index]!, names[index + 1] ?? ''];
    if (CLASHES.get(name)?.includes(inner))
      reject(cx, decorator, `@${lastNameOf(decorator)} cannot be applied to a ${inner.split('.')[1]}`);
    if (name === 'typing.final' && !classOfMethod(node)) reject(cx, node.name, 'Only a class or a method can be final');
    if (name === 'typing.disjoint_base') reject(cx, decorator, 'Only a class can be a disjoint base');
  }
}

function checkSpecialReturn(cx: Checker, node: FunctionDef, signature: Signature): void {
  const declared = declaredReturnOf(cx.engine, cx.module, node);
  if (!declared || !node.returns || declared.kind === 'unknown') return;
  if (node.name.name === '__init__' && classOfMethod(node) && !isNone(declared) && declared.kind !== 'never')
    reject(cx, node.returns, '"__init__" must return None');
  if (!isTypeGuard(declared)) return;

  const subject = signature.parameters[hasReceiver(node, signature) ? 1 : 0];
  const narrowed = declared.args[0]!;
  if (!subject) reject(cx, node.returns, 'A type guard needs a parameter to narrow');
  else if (
    isInstanceOf(declared, 'typing.TypeIs') &&
    isPositional(subject) &&
    subject.isDeclared &&
    !isAssignable(cx.engine, narrowed, subject.type)
  )
    reject(
      cx,
      node.returns,
      `TypeIs can only narrow, and ${quoted(cx, narrowed)} is not part of ${quoted(cx, subject.type)}`,
    );
}

/** In `def show(x: T) -> None`, the variable relates nothing to anything. */
function checkVariablesRelate(cx: Checker, node: FunctionDef, signature: Signature): void {
  const { engine, module } = cx;
  if (signature.typeParameters.length === 0 || hasTrait(signature, Trait.Overload)) return;
  const annotations = [...node.parameters.map(({ annotation }) => annotation), node.returns].filter(
    (each) => each !== undefined,
  );
  for (const variable of signature.typeParameters) {
    const { name, form, declaration } = variable.of;
    const uses = annotations.flatMap((annotation) =>
      meaningsIn(engine, module, [annotation]).flatMap((each) =>
        each.kind === 'typeVariable' && each.handle === declaration ? annotation : [],
      ),
    );
    const { bound, constraints, defaultType } = boundsOf(engine, variable);
    if (form !== 'typeVar' || uses.length !== 1 || constraints.length > 0 || defaultType) continue;
    // Nested in a parameter, as in `list[T]`, it may be the only way to accept every list.
    if (uses[0] !== node.returns && !signature.parameters.some(({ type }) => membersOf(type).includes(variable)))
      continue;
    const advice = bound ? quoted(cx, bound) : '"object"';
    report(cx, 'reportInvalidTypeVarUse', uses[0]!, `${name} appears only once in the signature; use ${advice}`);
  }
}
