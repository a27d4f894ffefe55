// Keeps the worker's packages level with the project: its wheels, and what the site serves of its imports.
import { type AddedPackage, PackageMethod } from '../../src/browser/package-protocol.js';
import { comparableName } from '../../src/python/modules/distributions.js';
import { notify, notifyUntilDismissed } from '../notice.js';
import { newId } from '../projects/ids.js';
import type { Project, Wheel } from '../projects/project.js';
import { bytesOfWheel, keepWheel } from '../projects/wheel-store.js';
import { fetchServed, servedFor } from './served.js';

/** Gives null if the worker ended first. */
type Ask = <Result>(method: string, params: object) => Promise<Result | null>;

interface Wanted {
  readonly key: string;
  readonly label: string;
  load(): Promise<object>;
}

export class Packages {
  /** By `key`. Null for one that failed, which is not tried at each key. */
  readonly #present = new Map<string, AddedPackage | null>();
  #work: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly ask: Ask,
    private readonly project: () => Pick<Project, 'files' | 'wheels'>,
    private readonly onChange: () => void,
  ) {}

  /** For a new worker. */
  forget(): void {
    void this.#inTurn(async () => this.#present.clear());
  }

  update(): Promise<void> {
    return this.#inTurn(async () => {
      const { wheels, files } = this.project();
      const own = wheels.map(({ id, name }) => ({
        key: id,
        label: name,
        load: async () => ({ wheel: await bytesOfWheel(id) }),
      }));
      // Before a wheel of the same name is added, since the worker knows packages by their names.
      await this.#removeAllBut([...own.map(({ key }) => key), ...servedFor(files, [])]);
      await this.#add(own);
      const typed = own.flatMap(({ key }) => this.#present.get(key)?.modules ?? []).filter(({ isTyped }) => isTyped);
      const served = servedFor(
        files,
        typed.map(({ name }) => name),
      );
      await this.#removeAllBut([...own.map(({ key }) => key), ...served]);
      await this.#add(served.map((key) => ({ key, label: `the types of ${key}`, load: () => fetchServed(key) })));
    });
  }

  /** Has the worker check and add a wheel, stores it, and gives it to `accept`. Throws the reason for a refusal. */
  admit(bytes: Uint8Array<ArrayBuffer>, accept: (wheel: Wheel) => void): Promise<void> {
    return this.#inTurn(async () => {
      const added = await this.ask<AddedPackage>(PackageMethod.add, { wheel: bytes }).catch((error) => {
        throw new Error(error.message.replace(/^The package was refused: /, ''));
      });
      if (!added) throw new Error('the type server stopped');
      const wheel = { id: newId(), name: added.name, version: added.version! };
      for (const [key, other] of this.#present) if (other && isSamePackage(other, added)) this.#present.delete(key);
      this.#present.set(wheel.id, added);
      const isStored = await keepWheel(wheel.id, bytes);
      accept(wheel);
      this.onChange();
      const modules = new Intl.ListFormat('en').format(added.modules.slice(0, 5).map(({ name }) => name));
      notify(`Added ${wheel.name} ${wheel.version}. You can import ${modules}.`);
      if (!isStored) notifyUntilDismissed(`This browser cannot store ${wheel.name}: drop it again after a reload.`);
    });
  }

  async #removeAllBut(keys: readonly string[]): Promise<void> {
    for (const [key, added] of this.#present) {
      if (keys.includes(key)) continue;
      this.#present.delete(key);
      if (added) await this.ask(PackageMethod.remove, { name: added.name });
      this.onChange();
    }
  }

  async #add(wanted: readonly Wanted[]): Promise<void> {
    const missing = wanted.filter(({ key }) => !this.#present.has(key));
    await Promise.all(
      missing.map(async ({ key, label, load }) => {
        try {
          this.#present.set(key, await this.ask<AddedPackage>(PackageMethod.add, await load()));
          this.onChange();
        } catch (error) {
          this.#present.set(key, null);
          const run = (): void => {
            this.#present.delete(key);
            void this.update();
          };
          notify(`Could not load ${label}: ${(error as Error).message}.`, { label: 'Try again', run });
        }
      }),
    );
  }

  #inTurn(task: () => Promise<void>): Promise<void> {
    const done = this.#work.then(task);
    this.#work = done.catch(() => {});
    return done;
  }
}

export function isSamePackage(one: { name: string }, other: { name: string }): boolean {
  return comparableName(one.name) === comparableName(other.name);
}
