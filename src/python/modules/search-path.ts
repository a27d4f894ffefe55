/** A place where absolute imports are looked for. */
import type { ModuleLocation } from './module-finder.js';

export type SearchPathKind =
  /** The project's own stubs for other packages: `typings/`. */
  | 'localStubs'
  /** The project's code. */
  | 'project'
  /** Typeshed's standard library. */
  | 'stdlib'
  /** The interpreter's standard library, for the few modules that typeshed lacks and for sources. */
  | 'interpreter'
  /** Site-packages and the folders that it adds. */
  | 'installed'
  /** Code of the workspace that is also installed, in editable form. */
  | 'editable'
  /** Typeshed's third-party stubs: a folder for each distribution. */
  | 'bundledStubs';

export interface SearchPath {
  readonly path: string;
  readonly kind: SearchPathKind;
  /** Why it is searched, for people. */
  readonly reason: string;
  /** Set when an import hook maps just this dotted name here. `path` is then the module's, less any extension. */
  readonly moduleName?: string;
}

export function originOf(kind: SearchPathKind): ModuleLocation['origin'] {
  switch (kind) {
    case 'localStubs':
    case 'project':
    case 'editable':
      return 'project';
    case 'interpreter':
      return 'installed';
    default:
      return kind;
  }
}
