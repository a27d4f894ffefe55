/** What the editor's features work on, and the plain data that several of them return. */

import { nameNodeOf } from '../inspect/referents/referent.js';
import type { Module } from '../program/module.js';
import type { Referent } from '../program/referent.js';
import type { Span } from '../syntax/tree.js';

export type { File } from '../edit/plan.js';

export interface Location {
  readonly module: Module;
  /** The name. */
  readonly span: Span;
  /** The whole definition. */
  readonly extent: Span;
}

export const TOP: Span = { start: 0, end: 0 };

/** Undefined for what has no file, as a namespace package has none. */
export function locationOf(referent: Referent): Location | undefined {
  const { module } = referent;
  if (referent.kind === 'declaration')
    return { module, span: nameNodeOf(referent.declaration), extent: referent.declaration.node };
  const { form } = module.location;
  return form === 'source' || form === 'stub' ? { module, span: TOP, extent: TOP } : undefined;
}
