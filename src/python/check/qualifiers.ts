/** `Final` and `ClassVar` on variables, and names that may be assigned only once. */

import type { Declaration, NameSymbol } from '../binding/scope.js';
import { givesValue } from '../binding/scope.js';
import { annotationOf } from '../infer/annotations/annotation.js';
import { isExplicitAlias } from '../infer/annotations/meaning.js';
import { report } from '../infer/context.js';
import { isFinalSymbol } from '../infer/declarations/symbol-type.js';
import { isReachable } from '../infer/flow/reachability.js';
import { lookUpOutside } from '../infer/names/lookup.js';
import { type Resolution, resolveImport, resolveSymbol } from '../infer/names/resolve.js';
import { classOfMethod, enclosingBody, enclosingFunction, isInLoop } from '../syntax/enclosing.js';
import type { AnnotatedAssign } from '../syntax/tree.js';
import { typeVariablesIn } from '../types/substitute.js';
import { type Checker, isEnabled, reject } from './checker.js';
import { nameSpanOf } from './classes/checked-class.js';
import { areExclusive } from './redeclarations.js';

export function checkQualifiedVariable(cx: Checker, node: AnnotatedAssign): void {
  const { engine, module } = cx;
  const { type, qualifiers, isBare } = annotationOf(engine, module, node.annotation);
  if (qualifiers.has('ClassVar')) {
    const variable = typeVariablesIn(engine, type).find(({ of }) => of.form !== 'self');
    if (variable)
      reject(
        cx,
        node.annotation,
        `A class variable is shared by all instances, so it cannot depend on ${variable.of.name}`,
      );
  }
  if (!qualifiers.has('Final')) return;
  const { target } = node;
  const method = enclosingFunction(node);
  const isInInitialiser = method && classOfMethod(method) && /^__(?:init|post_init|new)__$/.test(method.name.name);
  if (target.kind === 'Attribute' && !isInInitialiser)
    reject(cx, target, 'An attribute can be declared Final only in "__init__"');
  else if (isInLoop(node) && enclosingBody(node)?.kind !== 'ClassDef')
    reject(cx, target, 'A Final name cannot be assigned in a loop');
  // What a class leaves unassigned is judged with the class.
  else if (!node.value && target.kind === 'Name' && !module.isStub && enclosingBody(node)?.kind !== 'ClassDef') {
    const symbol = module.bound.lookUp(module.bound.scopeAround(target), target.name);
    if (isBare || symbol?.declarations.length === 1)
      reject(cx, target, `"${target.name}" is Final, so it needs a value`);
  }
}

export function checkReassignments(cx: Checker, symbol: NameSymbol): void {
  const { engine, module, frame } = cx;
  const { name, scope, declarations } = symbol;
  const mayBeImported = scope.kind === 'module' && scope.wildcardImports.length > 0;
  if (declarations.length < 2 && !mayBeImported) return;
  const stores = declarations.filter((each) => givesValue(each) && isReachable(engine, frame, each.node));
  const outside = mayBeImported ? lookUpOutside(engine, module, name) : undefined;
  const isFinalOutside =
    outside !== undefined && outside.module.name !== 'builtins' && isFinal(cx, resolveSymbol(engine, outside));
  const imported = stores.find((each) => each.kind === 'import' && isFinal(cx, resolveImport(engine, module, each)));
  const repeats = (): Declaration[] =>
    stores.filter(
      (each, index) => index > 0 && (each.scope !== scope || !areExclusive(stores[index - 1]!.node, each.node)),
    );

  if (isFinalSymbol(engine, module, symbol)) rejectAll(cx, repeats(), `"${name}" is Final`);
  else if (isFinalOutside || imported) {
    const later = imported ? repeats().filter(({ node }) => node.start > imported.node.start) : stores;
    rejectAll(
      cx,
      later.filter(({ kind }) => kind === 'variable'),
      `"${name}" is imported as Final`,
    );
  } else if (
    declarations.some((each) => each.kind === 'variable' && isExplicitAlias(engine, module, each.annotation))
  ) {
    for (const { node } of repeats().filter(({ kind }) => kind === 'variable'))
      report(cx, 'reportRedeclaration', node, `"${name}" is a type alias, so it cannot be assigned again`);
  } else if (isEnabled(cx, 'reportConstantRedefinition') && /^_*[A-Z][A-Z0-9_]*$/.test(name)) {
    for (const each of stores.slice(1).filter(({ kind }) => kind === 'variable'))
      report(
        cx,
        'reportConstantRedefinition',
        nameSpanOf(each),
        `"${name}" is named as a constant, but is assigned again`,
      );
  }
}

function rejectAll(cx: Checker, stores: readonly Declaration[], reason: string): void {
  for (const store of stores) reject(cx, nameSpanOf(store), `${reason}, so it cannot be assigned again`);
}

function isFinal({ engine }: Checker, resolution: Resolution): boolean {
  return resolution.kind === 'declaration' && isFinalSymbol(engine, resolution.module, resolution.symbol);
}
