// Every benchmark, in the order of the run and of the rows in docs/performance.md.

import { agentTools } from './agent-tools.mjs';
import { browser } from './browser.mjs';
import { check } from './check.mjs';
import { connections } from './connections.mjs';
import { edit } from './edit.mjs';
import { editing } from './editing.mjs';
import { errors } from './errors.mjs';
import { fileTypes } from './file-types.mjs';
import { firstAnswer, firstAnswerPandas } from './first-answer.mjs';
import { longSession } from './long-session.mjs';
import { observed, observedScale } from './observed.mjs';
import { recheck, recheckLarge } from './recheck.mjs';
import { runtime } from './runtime.mjs';
import { checkScale, firstAnswerScale } from './scale.mjs';
import { sweep } from './sweep.mjs';
import { overTsp } from './tsp.mjs';
import { warm } from './warm.mjs';

export const BENCHMARKS = [
  firstAnswer,
  firstAnswerPandas,
  edit,
  errors,
  warm,
  sweep,
  check,
  recheck,
  recheckLarge,
  ...[firstAnswer, firstAnswerPandas, edit, warm, sweep].map(overTsp),
  ...editing,
  fileTypes,
  connections,
  agentTools,
  checkScale,
  firstAnswerScale,
  observed,
  observedScale,
  longSession,
  browser,
  runtime,
];
