// Hands the visitor a file.
import { fileNameFor, zipOf } from './archive.js';
import type { Project } from './project.js';

export function downloadProjects(projects: readonly Project[]): void {
  const name = projects.length === 1 ? fileNameFor(projects[0]!.title) : 'typewell-projects';
  download(new File([zipOf(projects)], `${name}.zip`, { type: 'application/zip' }));
}

/** The address is never revoked: nothing tells when the browser, which may first ask the visitor, is done with it. */
export function download(file: File): void {
  Object.assign(document.createElement('a'), { href: URL.createObjectURL(file), download: file.name }).click();
}
