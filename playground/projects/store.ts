// Projects in storage. Tabs cannot lock it, so none ever writes to a key twice: an edit is a new revision under a new
// key, and only then is the revision that it was made from removed. If two tabs edit the same one, both results stay.
import type { Texts } from '../storage.js';
import { newId } from './ids.js';
import { type Project, toProject } from './project.js';

export interface Revision {
  /** The same for all the revisions of a project. */
  readonly id: string;
  /** This revision's own id. */
  readonly stamp: string;
  /** The key of the revision that it takes the place of. */
  readonly parent: string | undefined;
  readonly project: Project;
}

const FORMAT = 2;
const PREFIX = 'projects.';

export function newRevision(project: Project, id = newId(), parent?: string): Revision {
  return { id, stamp: newId(), parent, project };
}

export function keyOf({ id, stamp }: Revision): string {
  return `${PREFIX}${id}.${stamp}`;
}

export function newestFirst(one: Revision, other: Revision): number {
  return one.stamp < other.stamp ? 1 : -1;
}

export class ProjectStore {
  constructor(readonly texts: Texts) {}

  /** The revisions that no other has taken the place of, newest first: of one project, or of all. */
  heads(id?: string): Revision[] {
    const revisions = this.keys(id).flatMap((key) => this.#read(key) ?? []);
    const parents = new Set(revisions.map(({ parent }) => parent));
    return revisions.filter((revision) => !parents.has(keyOf(revision))).sort(newestFirst);
  }

  keys(id?: string): string[] {
    return this.texts.keys().filter((key) => key.startsWith(id ? `${PREFIX}${id}.` : PREFIX));
  }

  /** Damaged, or written by a later Typewell. They are left as they are. */
  unreadableKeys(): string[] {
    return this.keys().filter((key) => !this.#read(key));
  }

  /** Stores all of them in place of what `old` holds, or else changes nothing. Returns whether it did. */
  replace(old: string | undefined, revisions: readonly Revision[]): boolean {
    const { texts } = this;
    if (this.#write(revisions)) {
      if (old) texts.remove(old);
      return true;
    }
    // There may be room for one copy, though not for two. The old text gives way only if it can surely be put back,
    // which storage that is past its quota would refuse.
    const oldText = old && texts.get(old);
    if (!oldText || !texts.set(old, `${oldText} `)) return false;
    texts.set(old, '');
    const isWritten = this.#write(revisions);
    if (isWritten) texts.remove(old);
    else texts.set(old, oldText);
    return isWritten;
  }

  remove(key: string): void {
    this.texts.remove(key);
  }

  #write(revisions: readonly Revision[]): boolean {
    const isWritten = revisions.every((revision) => {
      const { parent, project } = revision;
      return this.texts.set(keyOf(revision), JSON.stringify({ format: FORMAT, parent, project }));
    });
    if (!isWritten) for (const revision of revisions) this.texts.remove(keyOf(revision));
    return isWritten;
  }

  #read(key: string): Revision | undefined {
    const [id, stamp] = key.slice(PREFIX.length).split('.');
    try {
      const { format, parent, project } = JSON.parse(this.texts.get(key) ?? '');
      return format === FORMAT && id && stamp
        ? { id, stamp, parent, project: toProject(project, 'Untitled') }
        : undefined;
    } catch {
      return undefined;
    }
  }
}
