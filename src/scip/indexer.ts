/** A SCIP index of a workspace, a file at a time. */

import { MemoryAllowance } from '../python/check/memory.js';
import type { View } from '../python/inspect/file-types.js';
import { relativePath } from '../python/modules/files/paths.js';
import { moduleAt } from '../python/program/engine.js';
import type { Workspace } from '../python/workspace/workspace.js';
import { DocumentBuilder, type Indexing } from './document.js';
import { encodeDocument, encodeExternalSymbol, encodeMetadata, type Metadata } from './messages.js';
import { type Package, Packages } from './packages.js';
import { SymbolNames } from './symbols.js';

export interface IndexPlan {
  /** It holds all the `paths`. */
  readonly root: string;
  readonly paths: readonly string[];
  readonly metadata: Metadata;
  /** What the user chose in place of the project's own name and version. */
  readonly package: Partial<Package>;
  readonly view: View;
}

export interface Index {
  /** To be written one after the other. */
  readonly parts: Uint8Array[];
  readonly symbols: number;
  readonly occurrences: number;
}

export function buildIndex(workspace: Workspace, plan: IndexPlan, onIndexed: (path: string) => void): Index {
  const { root, paths, view } = plan;
  const names = new SymbolNames(new Packages(workspace, workspace.projectOf(root), plan.package));
  const indexing: Indexing = { names, view, paths: new Set(paths), external: new Map() };
  const allowance = new MemoryAllowance();
  const index = { parts: [encodeMetadata(plan.metadata)], symbols: 0, occurrences: 0 };
  for (const path of paths) {
    const project = workspace.projectOf(path);
    const module = moduleAt(project.engine, path);
    const { occurrences, symbols } = new DocumentBuilder(indexing, project, module);
    index.parts.push(encodeDocument({ relativePath: relativePath(root, path), occurrences, symbols }));
    index.symbols += symbols.length;
    index.occurrences += occurrences.length;
    allowance.charge(project.engine, module);
    onIndexed(path);
  }
  for (const information of indexing.external.values()) index.parts.push(encodeExternalSymbol(information));
  return index;
}
