// The worker's requests about packages.

export const PackageMethod = {
  add: 'typewell/addPackage',
  remove: 'typewell/removePackage',
} as const;

export interface AddedPackage {
  /** What `remove` takes. */
  readonly name: string;
  readonly version?: string;
  /** Its top-level names, sorted, such as `yaml` for PyYAML. `isTyped` if it has stubs or a `py.typed` for one. */
  readonly modules: readonly { readonly name: string; readonly isTyped: boolean }[];
}
