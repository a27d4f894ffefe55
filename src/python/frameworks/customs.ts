/** What the users of libraries write by custom. It is told by spelling alone, so the library need not be installed. */

import type { Customs } from '../infer/framework.js';

export const CUSTOMS: Customs = {
  importAliases: {
    np: 'numpy',
    pd: 'pandas',
    plt: 'matplotlib.pyplot',
    sa: 'sqlalchemy',
    sns: 'seaborn',
    pl: 'polars',
  },
  unimportedModules: ['conftest', 'pip'],
  testSupportFiles: ['conftest.py'],
  // Pydantic's, and those of attrs.
  fieldMakers: ['Field', 'ib', 'attrib'],
  // Of a pandas frame.
  evaluators: ['query'],
  errorTests: /raises/i,
  transparentCallers: /raises$/i,
};
