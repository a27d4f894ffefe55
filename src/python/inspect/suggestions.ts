/** What frameworks offer to be typed: lookups, the names of fields, and fixtures. */

import type { Call, FunctionDef, StringLiteral } from '../syntax/tree.js';
import type { ProjectModule } from './reference-at.js';

export function frameworkSuggestionsAt(
  { engine, module }: ProjectModule,
  place: Call | FunctionDef | StringLiteral,
  typed: string,
): string[] {
  return engine.host.frameworks.all.flatMap((framework) => framework.suggestions?.(engine, module, place, typed) ?? []);
}
