/** The type parameters of a class: how they are listed, their order, and their scope. */

import { formOf } from '../../infer/annotations/meaning.js';
import { meaningsIn } from '../../infer/annotations/mentions.js';
import { isDeclaredInBrackets, typeParametersOf } from '../../infer/annotations/type-variables.js';
import { report } from '../../infer/context.js';
import { signatureOf } from '../../infer/declarations/function.js';
import { handleOfNode } from '../../program/handles.js';
import { enclosingBody } from '../../syntax/enclosing.js';
import type { Expression, Span, Subscript } from '../../syntax/tree.js';
import type { Handle } from '../../types/handle.js';
import type { TypeVarType } from '../../types/type.js';
import { checkParameterOrder } from '../type-parameter-order.js';
import type { CheckedClass } from './checked-class.js';

export function checkTypeParameters(checked: CheckedClass): void {
  const { engine, module, node, cls } = checked;
  const bases = node.args.flatMap(({ name, value }) => (name ? [] : value));
  const listings = bases.filter((base): base is Subscript => {
    const form = base.kind === 'Subscript' && formOf(engine, module, base);
    return form === 'Generic' || form === 'Protocol';
  });
  if (node.typeParameters.length > 0) checkBesideBrackets(checked, bases, listings);
  else if (listings.length > 0) checkListings(checked, bases, listings);

  const parameters = typeParametersOf(engine, cls);
  checkParameterOrder(checked.cx, node, parameters);
  checkNotBoundOutside(checked, parameters);
}

function reject({ cx }: CheckedClass, at: Span, message: string): void {
  report(cx, 'reportGeneralTypeIssues', at, message);
}

/** The declarations of the type variables that some expressions mention. */
function variablesIn({ engine, module }: CheckedClass, nodes: readonly Expression[]): Handle[] {
  return meaningsIn(engine, module, nodes).flatMap((each) => (each.kind === 'typeVariable' ? each.handle : []));
}

/** `class C[T]` has all its parameters in the brackets. */
function checkBesideBrackets(
  checked: CheckedClass,
  bases: readonly Expression[],
  listings: readonly Subscript[],
): void {
  for (const listing of listings) reject(checked, listing, 'The type parameters are already listed in brackets');
  const outer = outerVariablesOf(checked);
  for (const base of bases.filter((each) => !listings.some((listing) => listing === each))) {
    const stray = variablesIn(checked, [base]).find((each) => !isDeclaredInBrackets(each) && !outer.has(each));
    if (stray) reject(checked, base, `${stray.name} must be declared in the brackets, with the other type parameters`);
  }
}

/** `Generic[...]` or `Protocol[...]` lists every type variable of the bases. */
function checkListings(checked: CheckedClass, bases: readonly Expression[], listings: readonly Subscript[]): void {
  const [listing, second] = listings;
  const listed = variablesIn(checked, listings);
  const missing = variablesIn(checked, bases).find((each) => !listed.includes(each) && !isDeclaredInBrackets(each));
  if (second) reject(checked, second, 'Only one base can list the type parameters');
  else if (missing) reject(checked, listing!, `${missing.name} is used by a base, so it must be listed here`);
}

function checkNotBoundOutside(checked: CheckedClass, parameters: readonly TypeVarType[]): void {
  if (parameters.length === 0 || checked.node.typeParameters.length > 0) return;
  const outer = outerVariablesOf(checked);
  for (const { of } of parameters) {
    const owner = outer.get(of.declaration);
    if (owner) reject(checked, checked.node.name, `${of.name} is already a type parameter of ${owner}`);
  }
}

/** The type variables that the definitions around the class bind, each with the name of its definition. */
function outerVariablesOf({ engine, module, node }: CheckedClass): Map<Handle, string> {
  const variables = new Map<Handle, string>();
  for (let holder = enclosingBody(node); holder; holder = enclosingBody(holder)) {
    if (holder.kind === 'Lambda') continue;
    const bound =
      holder.kind === 'ClassDef'
        ? typeParametersOf(engine, handleOfNode(module, holder))
        : signatureOf(engine, module, holder).of.typeParameters;
    for (const { of } of bound) variables.set(of.declaration, holder.name.name);
  }
  return variables;
}
