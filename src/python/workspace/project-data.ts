/** What was chosen for a project and why, as plain data: `typewell env --json`, and an editor's status item. */
import type { Environment } from '../modules/environments/discovery.js';
import { printVersion } from '../syntax/target.js';
import type { Project } from './project.js';

export type ProjectData = ReturnType<typeof describeProject>;

export function describeProject({ root, settings, environment, target, reasons, searchPaths, problems }: Project) {
  return {
    root,
    settingsFile: settings.file ?? null,
    environment: environment ? describeEnvironment(environment) : null,
    pythonVersion: printVersion(target.version),
    pythonPlatform: target.platform ?? 'all',
    reasons: { root: reasons.root, pythonVersion: reasons.version, pythonPlatform: reasons.platform },
    searchPaths,
    problems,
  };
}

function describeEnvironment({ kind, prefix, version, library, sitePackages, reason }: Environment) {
  return { kind, prefix, pythonVersion: version && printVersion(version), library, sitePackages, reason };
}
