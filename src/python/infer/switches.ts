/** The settings that change what is inferred in a file. Asking makes an answer rest on the file's comments, so ask last. */

import { remember } from '../program/cache.js';
import type { Engine } from '../program/engine.js';
import type { Module } from '../program/module.js';
import { defineSummary, FILE, learn } from '../program/summaries.js';
import type { InferenceSwitches } from '../rules.js';
import { INFERENCE_SWITCHES } from '../rules.js';
import { moduleType } from '../types/construct.js';

export function isSwitchedOn(engine: Engine, module: Module, name: keyof InferenceSwitches): boolean {
  if (module.isLibrary) return INFERENCE_SWITCHES[name];
  return remember(engine, 'switches', moduleType(engine, module), '', () => learn(engine, SWITCHES, module, module))[
    name
  ];
}

const SWITCHES = defineSummary({
  name: 'switches',
  about: FILE,
  compute: ({ host }, module): InferenceSwitches => host.switchesOf?.(module) ?? INFERENCE_SWITCHES,
  describe: (switches) => JSON.stringify(switches, Object.keys(INFERENCE_SWITCHES)),
});
