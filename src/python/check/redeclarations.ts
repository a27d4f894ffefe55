/** A name that is declared twice, where the later declaration hides the earlier. */

import type { Declaration, NameSymbol } from '../binding/scope.js';
import { report } from '../infer/context.js';
import { decoratedTypeOf } from '../infer/declarations/decorators.js';
import { signatureOf } from '../infer/declarations/function.js';
import { declaredTypeOfDeclaration } from '../infer/declarations/symbol-type.js';
import { isReachable } from '../infer/flow/reachability.js';
import { isAssignable } from '../infer/relations/assignable.js';
import { isSameType } from '../infer/relations/same.js';
import { isWithin } from '../syntax/enclosing.js';
import type { FunctionDef, Node, Span, Statement } from '../syntax/tree.js';
import { functionOf } from '../types/construct.js';
import { hasTrait, Trait } from '../types/signature.js';
import type { FunctionType, Type } from '../types/type.js';
import type { Checker } from './checker.js';
import { nameSpanOf } from './classes/checked-class.js';

export function checkRedeclarations(cx: Checker, { name, declarations }: NameSymbol): void {
  if (declarations.length < 2 || name === '_') return;
  const typed = declarations.filter((each) => statesType(each) && isReachable(cx.engine, cx.frame, each.node));
  const last = typed.pop();
  for (const earlier of typed) {
    if (isCompatible(cx, earlier, last!)) continue;
    cx.module.units.readText();
    const line = cx.module.file.lines.lineAt(nameSpanOf(last!).start) + 1;
    report(
      cx,
      'reportRedeclaration',
      nameSpanOf(earlier),
      `"${name}" is declared again on line ${line}, which hides this`,
    );
  }
}

/** Whether two nodes lie in different branches of one `if`, `try` or `match`. */
export function areExclusive(a: Node, b: Node): boolean {
  let holder = a.parent;
  while (holder && !isWithin(b, holder)) holder = holder.parent;
  const branches = branchesOf(holder);
  const [first, second] = [a, b].map((node) =>
    branches.findIndex((branch) => branch.some((part) => isWithin(node, part))),
  );
  return first !== second && first !== -1 && second !== -1;
}

function branchesOf(node: Node | undefined): (readonly Span[])[] {
  const each = (parts: readonly { statements: readonly Statement[] }[]): (readonly Span[])[] =>
    parts.map(({ statements }) => statements);
  if (node?.kind === 'If') return [...each(node.branches), node.otherwise];
  if (node?.kind === 'Try') return [[...node.statements, ...node.otherwise], ...each(node.handlers)];
  return node?.kind === 'Match' ? each(node.cases) : [];
}

function statesType(declaration: Declaration): boolean {
  if (declaration.kind === 'variable') return declaration.annotation !== undefined;
  return declaration.kind === 'parameter' ? declaration.node.annotation !== undefined : declaration.kind !== 'import';
}

function isCompatible(cx: Checker, earlier: Declaration, last: Declaration): boolean {
  const { engine, frame } = cx;
  if (earlier.kind === 'function' && last.kind === 'function')
    return areCompatibleFunctions(cx, earlier.node, last.node);
  if (earlier.kind === 'class' || earlier.kind === 'typeAlias') return false;
  const [before, after] = [earlier, last].map((each) => declaredTypeOfDeclaration(engine, frame, each));
  if (!before || !after) return true;
  // `handler: Callable[[], None]` may come before the `def` that provides it.
  if (earlier.kind === 'variable' && last.kind !== 'variable') return isAssignable(engine, after, before);
  return isSameType(engine, before, after);
}

function areCompatibleFunctions({ engine, module }: Checker, earlier: FunctionDef, last: FunctionDef): boolean {
  const [before, after] = [signatureOf(engine, module, earlier), signatureOf(engine, module, last)];
  if (hasTrait(before.of, Trait.Overload) || last.decorators.some((each) => builds(each, last.name.name))) return true;
  // A decorator may have registered the earlier function somewhere.
  if (earlier.decorators.length > 0 && decoratedTypeOf(engine, module, earlier).kind !== 'function') return true;
  const areAlike = (a: Type, b: Type): boolean => isAssignable(engine, a, b) && isAssignable(engine, b, a);
  // A result that is only inferred promises nothing.
  const asStated = ({ of }: FunctionType): Type =>
    functionOf(engine, { ...of, returnType: of.returnType ?? engine.types.unknown });
  const isAlike =
    areAlike(asStated(before), asStated(after)) ||
    areAlike(decoratedTypeOf(engine, module, earlier), decoratedTypeOf(engine, module, last));
  return (earlier.parent !== last.parent || areExclusive(earlier, last)) && isAlike;
}

/** `@size.setter` and `@show.register` build on the earlier function. */
function builds(decorator: Node, name: string): boolean {
  if (decorator.kind === 'Call') return builds(decorator.callee, name);
  return decorator.kind === 'Attribute'
    ? builds(decorator.value, name)
    : decorator.kind === 'Name' && decorator.name === name;
}
