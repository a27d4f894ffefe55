// The visitor's own projects that a link or an example has taken the place of, newest first.
import { type Project, parseProject } from './project.js';
import { recall, remember } from './storage.js';

export interface Draft {
  /** When it was put aside. */
  readonly title: string;
  readonly project: Project;
}

const MAX_DRAFTS = 8;

export function drafts(): Draft[] {
  try {
    const kept: Draft[] = JSON.parse(recall('drafts') ?? '[]');
    return kept.map(({ title, project }) => ({ title, project: parseProject(JSON.stringify(project)) }));
  } catch {
    return [];
  }
}

/** Whether it was kept. */
export function putAside(project: Project): boolean {
  const title = new Date().toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'medium' });
  const others = drafts().filter((draft) => !haveSameFiles(draft.project, project));
  return remember('drafts', JSON.stringify([{ title, project }, ...others].slice(0, MAX_DRAFTS)));
}

export function haveSameFiles(one: Project, other: Project): boolean {
  return JSON.stringify(one.files) === JSON.stringify(other.files);
}
