// The client's chat tabs: for each, its history and the turn that is under way.
import type { Turn } from './history.js';

export interface Tab {
  history: readonly Turn[];
  /** The service and model whose reasoning the history holds. */
  author?: string;
  running: AbortController | undefined;
}

/** A client may never say that a tab was closed. */
const MOST_TABS = 64;

export class Tabs {
  /** The one used last comes last. */
  readonly #tabs = new Map<string, Tab>();

  /** A tab answers one prompt at a time, so a new one cancels that before it. */
  begin(id: string, running: AbortController): Tab {
    const tab = this.#tabs.get(id) ?? { history: [], running };
    if (tab.running !== running) tab.running?.abort();
    tab.running = running;
    this.#tabs.delete(id);
    this.#tabs.set(id, tab);
    if (this.#tabs.size > MOST_TABS) this.end(this.#tabs.keys().next().value!);
    return tab;
  }

  /** Cancels its turn, and forgets its history. */
  end(id: string): void {
    this.#tabs.get(id)?.running?.abort();
    this.#tabs.delete(id);
  }

  endAll(): void {
    for (const id of [...this.#tabs.keys()]) this.end(id);
  }
}
