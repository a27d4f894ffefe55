/** What common forms of code say by their syntax alone. */

import type { Argument, Call, Expression, Node, ParameterForm, Statement } from './tree.js';

export function keywordArgument(args: readonly Argument[], name: string): Expression | undefined {
  return args.find((argument) => argument.name?.name === name)?.value;
}

/** The argument for a parameter that may be given by position or by name. */
export function argumentAt(args: readonly Argument[], index: number, name: string): Expression | undefined {
  const argument = args[index];
  return argument && !argument.name && !argument.star ? argument.value : keywordArgument(args, name);
}

/** The value of `True` or `False`; undefined for any other expression. */
export function booleanOf(node: Expression | undefined): boolean | undefined {
  if (node?.kind !== 'Constant') return undefined;
  return node.value === 'True' || node.value === 'False' ? node.value === 'True' : undefined;
}

/** The elements of a list or tuple display without unpacking. */
export function elementsOf(node: Expression | undefined): readonly Expression[] | undefined {
  if (node?.kind !== 'List' && node?.kind !== 'Tuple') return undefined;
  return node.elements.some((element) => element.kind === 'Starred') ? undefined : node.elements;
}

/** The name that `name = call` assigns. */
export function assignedNameOf(call: Call): string | undefined {
  const statement = call.parent;
  if (statement?.kind !== 'Assign' && statement?.kind !== 'AnnotatedAssign') return undefined;
  const target = statement.kind === 'Assign' ? statement.targets[0] : statement.target;
  return statement.value === call && target?.kind === 'Name' ? target.name : undefined;
}

export function raisesNotImplemented(statement: Statement): boolean {
  const raised = statement.kind === 'Raise' ? statement.exception : undefined;
  const cls = raised?.kind === 'Call' ? raised.callee : raised;
  return cls?.kind === 'Name' && cls.name === 'NotImplementedError';
}

/** Parameters as a `def` lists them, with the `/` and the bare `*` that their forms imply. */
export function withSeparators<P extends { readonly form: ParameterForm }>(
  parameters: readonly P[],
): (P | '*' | '/')[] {
  return parameters.flatMap((parameter, index): (P | '*' | '/')[] => {
    const { form } = parameter;
    const [previous, next] = [parameters[index - 1]?.form, parameters[index + 1]?.form];
    if (form === 'keywordOnly' && previous !== form && previous !== 'variadic') return ['*', parameter];
    return form === 'positionalOnly' && next !== form ? [parameter, '/'] : [parameter];
  });
}

export function starsOf(form: ParameterForm): string {
  return form === 'variadic' ? '*' : form === 'keywords' ? '**' : '';
}

/** The call of which a keyword or a string is directly an argument. */
export function callAround(node: Node): Call | undefined {
  const holder = node.parent?.kind === 'Argument' ? node.parent.parent : undefined;
  return holder?.kind === 'Call' ? holder : undefined;
}

/** `super(...)` */
export function isSuperCall(node: Expression): node is Call {
  return node.kind === 'Call' && node.callee.kind === 'Name' && node.callee.name === 'super';
}

/** The `c` of `c`, `a.b.c` and `a.b.c()`. Empty for any other expression. */
export function lastNameOf(node: Expression): string {
  if (node.kind === 'Call') return lastNameOf(node.callee);
  if (node.kind === 'Attribute') return node.member.name;
  return node.kind === 'Name' ? node.name : '';
}

/** Whether an expression is a target, alone or among others. */
export function isStoredTo(node: Node): boolean {
  const parent = node.parent!;
  if (parent.kind === 'Tuple' || parent.kind === 'List' || parent.kind === 'Starred') return isStoredTo(parent);
  if ('targets' in parent) return parent.targets.some((target) => target === node);
  return 'target' in parent && parent.target === node;
}

/** What is assigned to a target, looped over or entered. */
export function sourceOfTarget(target: Node): Node | undefined {
  const holder = target.parent!;
  if (holder.kind === 'Tuple' || holder.kind === 'List' || holder.kind === 'Starred') return sourceOfTarget(holder);
  if ('iterable' in holder) return holder.iterable;
  if (holder.kind === 'WithItem') return holder.manager;
  return /Assign$|^Walrus$/.test(holder.kind) && 'value' in holder ? (holder.value as Node | undefined) : undefined;
}
