/** A Python version as major × 100 + minor: 3.12 is 312. */
export type PythonVersion = number;

export const OLDEST_VERSION: PythonVersion = 308;
export const NEWEST_VERSION: PythonVersion = 315;

/** The Python that code is analysed for. */
export interface Target {
  readonly version: PythonVersion;
  /** A value of `sys.platform`; undefined when the code must suit every platform. */
  readonly platform: string | undefined;
  /** The values of `defineConstant`, which decide tests as `TYPE_CHECKING` does. */
  readonly constants?: Readonly<Record<string, boolean | string>> | undefined;
  /** Whether `bytes` also means `bytearray` and `memoryview`, as it did before PEP 688. */
  readonly promotesBytes?: boolean;
  /** Whether nothing is to be inferred from installed packages that have neither stubs nor `py.typed`. */
  readonly skipsUntypedLibraries?: boolean;
}

export function printVersion(version: PythonVersion): string {
  return `${Math.floor(version / 100)}.${version % 100}`;
}
