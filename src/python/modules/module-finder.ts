/** What the engine needs of a project: where its modules are. */

import type { Target } from '../syntax/target.js';
import type { PortablePaths } from './portable-paths.js';

export interface ModuleDescriptor {
  readonly leadingDots: number;
  readonly nameParts: readonly string[];
}

export interface ModuleLocation {
  /** The module's identity: its file, or the first folder of a namespace package. */
  readonly path: string;
  /** Absolute and dotted, and the same however the module was reached. */
  readonly name: string;
  /** `native` is a compiled extension with no stub: it exists, and nothing is known of it. */
  readonly form: 'source' | 'stub' | 'namespace' | 'native';
  readonly isPackage: boolean;
  /** Everything but `project` is a library, whose analysis survives the project's edits. */
  readonly origin: 'project' | 'stdlib' | 'installed' | 'bundledStubs';
  /** It belongs to an installed package that has a `py.typed` marker. */
  readonly isPyTyped: boolean;
}

export interface ModuleFinder {
  readonly target: Target;
  readonly portablePaths: PortablePaths;
  resolveImport(importer: ModuleLocation, descriptor: ModuleDescriptor): ModuleLocation | undefined;
  resolveSubmodule(parent: ModuleLocation, name: string): ModuleLocation | undefined;
  /** A module of typeshed's standard library, whatever shadows it and whatever its version range. */
  standardModule(name: string): ModuleLocation | undefined;
  /** The code that a stub describes. */
  implementationOf(module: ModuleLocation): ModuleLocation | undefined;
  /** The module that a file is. Any path will do, one that names an unsaved document too. */
  moduleAt(path: string): ModuleLocation;
}
