// Moves what Typewell 0.1 stored into the list of projects: the one `project`, and the `drafts` that it had put aside.
import { type Project, toProject } from './project.js';
import { newRevision, type ProjectStore, type Revision } from './store.js';

/** Each gives its projects oldest first, and the project on screen was newer than every draft. */
const READERS: Readonly<Record<string, (value: unknown) => Project[]>> = {
  drafts: (drafts) =>
    (drafts as { title: string; project: unknown }[])
      .map(({ title, project }) => toProject(project, `Earlier code, ${title}`))
      .reverse(),
  project: (project) => [toProject(project, 'My project')],
};

const FORMAT_1_KEYS = Object.keys(READERS);

/** Returns the projects for which there was no room. Their old keys stay, as does one that cannot be read. */
export function migrate(store: ProjectStore): Revision[] {
  return FORMAT_1_KEYS.flatMap((key) => {
    const projects = projectsAt(store, key);
    if (!projects) return [];
    // Another tab may have moved them a moment ago.
    const present = new Set(store.heads().map(({ project }) => JSON.stringify(project)));
    const revisions = projects.filter((project) => !present.has(JSON.stringify(project))).map((it) => newRevision(it));
    return store.replace(key, revisions) ? [] : revisions;
  });
}

export function unreadableFormat1Keys(store: ProjectStore): string[] {
  return FORMAT_1_KEYS.filter((key) => store.texts.get(key) && !projectsAt(store, key));
}

function projectsAt({ texts }: ProjectStore, key: string): Project[] | undefined {
  try {
    return READERS[key]!(JSON.parse(texts.get(key) ?? ''));
  } catch {
    return undefined;
  }
}
