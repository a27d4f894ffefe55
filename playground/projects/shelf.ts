// One tab's view of the projects: which is open, what storage has refused, and what other tabs have done.
import type { Texts } from '../storage.js';
import { migrate, unreadableFormat1Keys } from './format-1.js';
import { newId } from './ids.js';
import { MAX_TITLE_LENGTH, type Project } from './project.js';
import { keyOf, newestFirst, newRevision, ProjectStore, type Revision } from './store.js';

/** What became of the open project: another tab edited it, edited it at the same time as this one, or deleted it. */
export type Outcome = 'followed' | 'forked' | 'deleted';

export class Shelf {
  readonly #store: ProjectStore;
  /** By their ids. They last as long as the page. */
  readonly #refused = new Map<string, Revision>();
  #current!: Revision;
  /** An example or a link is not, until it is edited. */
  #isListed = false;

  constructor(texts: Texts) {
    this.#store = new ProjectStore(texts);
    for (const revision of migrate(this.#store)) this.#refused.set(revision.id, revision);
  }

  get current(): Revision {
    return this.#current;
  }

  get isListed(): boolean {
    return this.#isListed;
  }

  get refused(): Revision[] {
    return [...this.#refused.values()];
  }

  /** Newest first. */
  list(): Revision[] {
    const { refused } = this;
    const stored = this.#store.heads().filter((head) => !refused.some(({ parent }) => parent === keyOf(head)));
    return [...refused, ...stored].sort(newestFirst);
  }

  /** Of two rivals, the older keeps the id. */
  find(id: string): Revision | undefined {
    return this.#refused.get(id) ?? this.#store.heads(id).at(-1);
  }

  /** The stored texts that are no projects to this version, by their keys. */
  unreadable(): Record<string, string> {
    const keys = [...this.#store.unreadableKeys(), ...unreadableFormat1Keys(this.#store)];
    return Object.fromEntries(keys.map((key) => [key, this.#store.texts.get(key) ?? '']));
  }

  open(revision: Revision): void {
    this.#current = revision;
    this.#isListed = true;
    this.catchUp();
  }

  preview(project: Project): void {
    this.#current = newRevision(project);
    this.#isListed = false;
  }

  /** Stores a new state of the open project. Follow it with `catchUp`. */
  edit(project: Project): void {
    const { id } = this.#current;
    this.#current = this.#isListed
      ? this.#keep(newRevision(project, id, this.#storedKeyOf(this.#current)))
      : this.#keep(newRevision(this.#withFreeTitle(project), id));
    this.#isListed = true;
  }

  /** Takes notice of other tabs. */
  catchUp(): Outcome | undefined {
    const current = this.#current;
    const key = keyOf(current);
    if (this.#refused.has(current.id) || this.#store.keys(current.id).join() === key) return undefined;
    const heads = this.#store.heads(current.id);
    if (heads.some((head) => keyOf(head) === key)) return keyOf(heads.at(-1)!) === key ? undefined : this.#fork();
    // Whoever removed this revision had it on screen, so nothing of it is lost unseen.
    const next = heads.find(({ parent }) => parent === key) ?? heads.at(-1);
    const wasListed = this.#isListed;
    this.#isListed = next !== undefined;
    this.#current = next ?? current;
    return next ? 'followed' : wasListed ? 'deleted' : undefined;
  }

  /** The open project stays on screen, as if previewed. */
  remove(revision: Revision): void {
    const key = this.#storedKeyOf(revision);
    if (key) this.#store.remove(key);
    if (this.#refused.get(revision.id) === revision) this.#refused.delete(revision.id);
    if (keyOf(revision) === keyOf(this.#current)) this.#isListed = false;
    // There may be room now.
    for (const refused of this.refused) this.#keep(refused);
  }

  /** Stores a project that is new, or that was removed. */
  add(project: Project, formerId?: string): Revision {
    const id = formerId && !this.find(formerId) ? formerId : newId();
    return this.#keep(newRevision(this.#withFreeTitle(project), id));
  }

  #fork(): Outcome {
    const { project } = this.#current;
    this.#current = this.#keep(newRevision(this.#withFreeTitle(project), newId(), keyOf(this.#current)));
    return 'forked';
  }

  #keep(revision: Revision): Revision {
    if (this.#store.replace(revision.parent, [revision])) this.#refused.delete(revision.id);
    else this.#refused.set(revision.id, revision);
    return revision;
  }

  #storedKeyOf(revision: Revision): string | undefined {
    return this.#refused.get(revision.id) === revision ? revision.parent : keyOf(revision);
  }

  #withFreeTitle(project: Project): Project {
    const taken = new Set(this.list().map(({ project }) => project.title));
    let { title } = project;
    const stem = title.replace(/ \(\d+\)$/, '').slice(0, MAX_TITLE_LENGTH - ' (999)'.length);
    for (let number = 2; taken.has(title); number++) title = `${stem} (${number})`;
    return { ...project, title };
  }
}
