/** A host that needs nothing of Node: for browsers, and for tests on trees in memory. */
import { Inflate } from 'fflate';
import ignore from 'ignore';
import { parse as parseJsonc, printParseErrorCode } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import type { Host } from './host.js';

export function memoryHost(parts: Pick<Host, 'fileSystem' | 'typeshed'> & Partial<Host>): Host {
  return {
    platform: 'linux',
    variables: {},
    parsers: {
      toml: () => ({ parse: parseToml }),
      jsonc: () => ({ parse: parseJsonc, printParseErrorCode }),
      gitignore: (options) => ignore(options),
      inflater: () => ({ Inflate }),
    },
    ...parts,
  };
}
