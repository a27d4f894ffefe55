/** Statements and clauses that must come first or last: `__future__` imports, and the handlers of a `try`. */

import { docstringNodeOf } from '../docstring.js';
import type { PythonVersion } from '../target.js';
import type { ImportFrom, Module, Statement, Try } from '../tree.js';
import type { Review } from './syntax-errors.js';

// biome-ignore format: a table
const FUTURE_FEATURES: ReadonlySet<string> = new Set([
  'nested_scopes', 'generators', 'division', 'absolute_import', 'with_statement', 'print_function', 'unicode_literals',
  'barry_as_FLUFL', 'generator_stop', 'annotations',
]);

/** Whether annotations are evaluated in a scope of their own, or never. */
export function defersAnnotations(module: Module, version: PythonVersion): boolean {
  const features = leadingFutureImports(module).flatMap(({ aliases }) => aliases);
  return version >= 314 || features.some(({ parts }) => parts[0]!.name === 'annotations');
}

export function checkFutureImport(review: Review, node: ImportFrom): void {
  if (!isFutureImport(node)) return;
  if (node.parent?.kind !== 'Module' || !leadingFutureImports(node.parent).includes(node)) {
    review.fail(node, 'An import from "__future__" must come before all other statements');
    return;
  }
  if (node.isLazy) review.fail(node, 'An import from "__future__" cannot be lazy');
  if (node.isWildcard) review.fail(node, 'Features of "__future__" must be imported by name');
  for (const { parts } of node.aliases) {
    const feature = parts[0]!;
    if (!FUTURE_FEATURES.has(feature.name)) review.fail(feature, `"__future__" has no feature "${feature.name}"`);
  }
}

export function checkHandlers(review: Review, { handlers }: Try): void {
  for (const handler of handlers) {
    const keyword = { start: handler.start, end: handler.start + 'except'.length };
    if (handler.isGroup !== handlers[0]!.isGroup) {
      review.fail(keyword, 'One "try" cannot have both "except" and "except*"');
      return;
    }
    if (!handler.exception && handler !== handlers.at(-1)) review.fail(keyword, 'A bare "except" must be the last one');
  }
}

function leadingFutureImports(module: Module): ImportFrom[] {
  const imports: ImportFrom[] = [];
  for (let index = docstringNodeOf(module) ? 1 : 0; ; index++) {
    const statement = module.statements[index];
    if (!isFutureImport(statement)) return imports;
    imports.push(statement as ImportFrom);
  }
}

function isFutureImport(statement: Statement | undefined): boolean {
  if (statement?.kind !== 'ImportFrom') return false;
  const { leadingDots, parts } = statement.module;
  return leadingDots === 0 && parts.length === 1 && parts[0]!.name === '__future__';
}
