/** How questions of reachability behave in a cycle. It imports nothing that infers, so queries may use it at load. */

import { Limit } from '../../program/limits.js';
import type { CycleRules } from '../../program/query.js';

/** A point is taken to be passable until shown otherwise, and for good if the answer keeps changing. */
export const PASSABLE_CYCLE: CycleRules<boolean> = {
  seed: () => true,
  revise: (_, supposed, computed, revisions) =>
    computed || (revisions >= Limit.freeRevisions && supposed) || revisions > Limit.rounds,
};
