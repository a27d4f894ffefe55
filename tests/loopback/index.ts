// Whatever a test of a network client gets wrong, it reaches no real service and no metadata address.
import { createRequire } from 'node:module';

const require = createRequire(import.meta.url);

/** For this process. */
export const { confineToLoopback } = require('./confine.cjs');
/** Node's flags for another. */
export const LOOPBACK_ONLY = ['--require', require.resolve('./preload.cjs')];
