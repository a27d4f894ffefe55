/** Imports, local variables and private definitions that nothing reads. */

import type { Declaration, NameSymbol, Scope } from '../binding/scope.js';
import { isTypeExpression } from '../infer/answers.js';
import { report } from '../infer/context.js';
import { dunderAllOf } from '../infer/names/lookup.js';
import { isCell } from '../modules/cells.js';
import type { Rule } from '../rules.js';
import type { FunctionDef, Name, Node, StringLiteral } from '../syntax/tree.js';
import { walkBody, walkOutsideBodies } from '../syntax/walk.js';
import { type Checker, isEnabled, isLocalScope } from './checker.js';
import { nameSpanOf } from './classes/checked-class.js';
import { isReExport } from './imports.js';
import { levelOf } from './policy.js';
import { isPrivateName } from './privacy.js';

const RULE_BY_KIND: Partial<Record<Declaration['kind'], Rule>> = {
  import: 'reportUnusedImport',
  variable: 'reportUnusedVariable',
  function: 'reportUnusedFunction',
  class: 'reportUnusedClass',
};
const LONGEST_QUOTED_TYPE = 400;

interface Uses {
  readonly scopes: Scope[];
  readonly read: Set<NameSymbol | undefined>;
  /** Names that may be read in a way that scopes do not tell: from a class body that also declares them. */
  readonly doubtful: Set<string>;
  /** Those of the module's names that are read. */
  readonly outer: Set<string>;
  readonly strings: StringLiteral[];
}

/** Gives the names that the body reads from outside it, unless no rule asks about those. */
export function checkUnusedLocals(cx: Checker, node: FunctionDef): string[] | undefined {
  if (!isWanted(cx)) return undefined;
  const uses = usesIn(cx, cx.module.bound.scopeInside(node), (enter) => walkBody(node, enter));
  reportUnused(cx, uses, () => []);
  return [...uses.outer, ...uses.doubtful];
}

export function checkUnusedGlobals(cx: Checker, usedByBodies: ReadonlySet<string>): void {
  if (!isWanted(cx)) return;
  const { bound, file, text, pieceIndex } = cx.module;
  const uses = usesIn(cx, bound.moduleScope, (enter) => walkOutsideBodies(file.module, enter));
  for (const name of usedByBodies) uses.doubtful.add(name);
  reportUnused(cx, uses, (name) => {
    const strings: StringLiteral[] = [];
    for (const { node, start, end } of pieceIndex.bodies.values()) {
      if (text.slice(start, end).includes(name))
        walkBody(node as FunctionDef, (part) => void (mayQuoteType(part) && strings.push(part)));
    }
    return strings;
  });
}

function isWanted(cx: Checker): boolean {
  return !cx.module.isStub && Object.values(RULE_BY_KIND).some((rule) => isEnabled(cx, rule));
}

/** `stringsElsewhere` gives those outside the code of `uses` that could mention a name. */
function reportUnused(cx: Checker, uses: Uses, stringsElsewhere: (name: string) => StringLiteral[]): void {
  for (const symbol of uses.scopes.flatMap(({ symbols }) => [...symbols.values()])) {
    const { name, declarations } = symbol;
    if (uses.read.has(symbol) || uses.doubtful.has(name)) continue;
    const unused = declarations.filter((declaration) => isMeantToBeRead(cx, symbol, declaration));
    if (unused.length === 0 || isQuoted(cx, uses.strings, name) || isQuoted(cx, stringsElsewhere(name), name)) continue;
    for (const declaration of unused)
      report(cx, RULE_BY_KIND[declaration.kind]!, nameSpanOf(declaration), `"${name}" is never used`);
  }
}

function usesIn({ module: { bound } }: Checker, top: Scope, walk: (enter: (node: Node) => void) => void): Uses {
  const uses: Uses = { scopes: [top], read: new Set(), doubtful: new Set(), outer: new Set(), strings: [] };
  const isRead = (node: Name): boolean => node.parent?.kind === 'AugmentedAssign' || !bound.declarationAt(node);
  walk((node) => {
    if (node.kind === 'FunctionDef' && top.kind !== 'module') uses.scopes.push(bound.scopeInside(node));
    else if (node.kind === 'Comprehension') uses.scopes.push(bound.scopeInside(node));
    else if (mayQuoteType(node)) uses.strings.push(node);
    else if (node.kind === 'Name' && isRead(node)) {
      const scope = bound.scopeAround(node);
      const symbol = bound.lookUp(scope, node.name);
      uses.read.add(symbol);
      if (symbol?.scope.kind === 'class') uses.doubtful.add(node.name);
      else if (symbol?.scope.kind === 'module') uses.outer.add(node.name);
      if (node.name === 'locals') for (const each of scope.symbols.values()) uses.read.add(each);
    }
  });
  return uses;
}

function mayQuoteType(node: Node): node is StringLiteral {
  return (
    node.kind === 'String' && node.value.length < LONGEST_QUOTED_TYPE && node.parent?.kind !== 'ExpressionStatement'
  );
}

function isMeantToBeRead(
  { engine, module, policy }: Checker,
  { name, scope }: NameSymbol,
  declaration: Declaration,
): boolean {
  const isLocal = isLocalScope(scope);
  // Later cells may read what a cell defines.
  if (!isLocal && (isCell(module.path) || dunderAllOf(engine, module)?.has(name) || name === '__all__')) return false;
  const { kind, node } = declaration;
  switch (kind) {
    case 'import': {
      const isFuture = node.parent?.kind === 'ImportFrom' && node.parent.module.parts[0]?.name === '__future__';
      // Where the rule is on, a package says what it offers with `as` or `__all__`.
      const isOffered =
        !isLocal &&
        levelOf(policy, 'reportUnusedImport') === 'none' &&
        module.location.isPackage &&
        node.parent?.kind === 'ImportFrom';
      return !isFuture && !isOffered && !isReExport(node) && !node.asName?.name.startsWith('_');
    }
    case 'variable':
      // A loop needs a name, whether or not it is used.
      return isLocal && !name.startsWith('_') && !/^(?:For|ForClause)$/.test(node.parent!.kind);
    case 'function':
    case 'class':
      return node.decorators.length === 0 && (isLocal ? name !== '_' : isPrivateName(name));
    default:
      return false;
  }
}

function isQuoted({ engine, module }: Checker, strings: readonly StringLiteral[], name: string): boolean {
  const mentions = ({ value }: StringLiteral): boolean =>
    value.includes(name) && value.split(/[^\p{ID_Continue}]+/u).includes(name);
  return strings.some(
    (node) => mentions(node) && (module.bound.isRuledOut(node) || isTypeExpression(engine, module, node)),
  );
}
