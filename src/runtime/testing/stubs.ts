// Features whose every function is a Sinon stub. Sinon is the user's own, since their assertions inspect the stubs.
import type { Features } from '../features/features.js';
import { startMemoryHost } from '../hosts/browser/memory-host.js';
import type { Untyped } from '../protocol/methods.js';
import { isRecord } from '../transport/channel.js';
import { channelPair } from './channel-pair.js';

/** Sinon's members are left open, so that these types do not need Sinon's. */
export type Stubbed<T> = {
  [Key in keyof T]: T[Key] extends (...args: never[]) => unknown
    ? T[Key] & Untyped
    : T[Key] extends object
      ? Stubbed<T[Key]>
      : T[Key];
};

/** Takes its shape from real features, so that no member can be forgotten. */
export function stubFeatures(): Stubbed<Features> {
  const sinon = loadSinon();
  const stubAll = (value: unknown): unknown => {
    if (typeof value === 'function') return sinon.stub();
    if (!isRecord(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, stubAll(member)]));
  };
  let real: Features | undefined;
  const capture = (features: Features): (() => void) => {
    real = features;
    return () => {};
  };
  startMemoryHost({ name: 'test', servers: [capture] }, { channel: channelPair()[0], exit: () => {} });
  return stubAll(real) as Stubbed<Features>;
}

function loadSinon(): { stub(): unknown } {
  const { createRequire } = process.getBuiltinModule('node:module');
  for (const load of [createRequire(`${process.cwd()}/`), createRequire(import.meta.url)]) {
    for (const name of ['sinon', 'ts-sinon']) {
      try {
        const module = load(name);
        return module.default ?? module;
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== 'MODULE_NOT_FOUND') throw error;
      }
    }
  }
  throw new Error('TestFeatures needs the package "sinon" or "ts-sinon". Install one, or use TestClient.');
}
