// `environment`: what was found for a project, and why an import fails.
import { distributionsIn } from '../../python/modules/distributions.js';
import { joinPath } from '../../python/modules/files/paths.js';
import type { ModuleDescriptor, ModuleLocation } from '../../python/modules/module-finder.js';
import { describeProblem } from '../../python/modules/problem.js';
import { printVersion } from '../../python/syntax/target.js';
import { adviceOnImport } from '../../python/workspace/import-advice.js';
import type { Project } from '../../python/workspace/project.js';
import { defineTool, fewOf, type Inquiry } from './inquiry.js';
import { FLAG, outputOf, TEXT, TEXTS } from './output.js';
import { type Entry, type Listing, OFFSET, Refusal } from './reply.js';

export const environment = defineTool(
  {
    name: 'environment',
    description:
      "The project's Python environment: its version, search paths and installed packages, and why each was chosen. " +
      'With `module`, where that import leads, or why it fails. Use it when an import is not found, when types are ' +
      'Unknown, or to learn which version of a package is installed.',
    inputSchema: {
      type: 'object',
      properties: {
        module: {
          type: 'string',
          minLength: 1,
          maxLength: 500,
          description: 'As an import spells it: yaml, os.path, ..models',
        },
        file: {
          type: 'string',
          minLength: 1,
          description: 'The file that imports it, or a folder. Default: the project root',
        },
        offset: OFFSET,
      },
      additionalProperties: false,
    },
    outputSchema: outputOf({
      reply: {
        root: TEXT,
        settingsFile: TEXT,
        environment: { type: 'object', properties: { prefix: TEXT, reason: TEXT } },
        version: TEXT,
        platform: TEXT,
        module: TEXT,
        isFound: FLAG,
        path: TEXT,
        source: TEXT,
        form: TEXT,
        origin: TEXT,
        advice: TEXTS,
      },
      group: { kind: TEXT },
      item: { path: TEXT, reason: TEXT },
    }),
  },
  ({ module, file }, inquiry) =>
    inquiry.run(importerOf(inquiry, file), ({ project, module: { location } }) =>
      module === undefined ? overviewOf(inquiry, project) : importOf(inquiry, project, location, module.trim()),
    ),
);

const ORIGINS: Record<ModuleLocation['origin'], string> = {
  project: "the project's own",
  stdlib: 'in the standard library',
  installed: 'installed',
  bundledStubs: 'a stub that comes with Typewell',
};

function importerOf({ bounds, desk, home }: Inquiry, file: string | undefined): string {
  if (file === undefined) return home;
  const path = bounds.admit(file);
  return desk.session.workspace.kindOf(path) === 'folder' ? joinPath(path, '__main__.py') : bounds.admitSource(file);
}

function overviewOf({ bounds }: Inquiry, project: Project): Listing {
  const { root, settings, environment: found, target, reasons, searchPaths } = project;
  const [version, platform] = [printVersion(target.version), target.platform ?? 'all'];
  const settingsFile = settings.file && bounds.shown(settings.file);
  const listed = (heading: string, kind: string, isInline = false): Entry['group'] => ({
    heading,
    data: { kind },
    isInline,
  });
  return {
    head: [
      `Root: ${root} (${reasons.root})`,
      `Settings: ${settingsFile ?? 'none'}`,
      `Environment: ${found ? `${found.prefix} (${found.reason})` : 'none was found'}`,
      `Python: ${version} (${reasons.version})`,
      `Platform: ${platform} (${reasons.platform})`,
    ],
    data: {
      root,
      settingsFile,
      environment: found && { prefix: found.prefix, reason: found.reason },
      version,
      platform,
    },
    entries: [
      ...project.problems
        .map(describeProblem)
        .map((text) => ({ text, data: text, group: listed('Problems', 'problems') })),
      ...searchPaths.map(({ path, reason }) => ({
        text: `${bounds.shown(path)} (${reason})`,
        data: { path: bounds.shown(path), reason },
        group: listed('Search paths', 'searchPaths'),
      })),
      ...distributionsIn(project.files, searchPaths)
        .map(({ name, version: installed }) => `${name} ${installed}`)
        .map((text) => ({ text, data: text, group: listed('Installed', 'installed', true) })),
    ],
  };
}

function importOf({ bounds }: Inquiry, project: Project, importer: ModuleLocation, name: string): Listing {
  const { finder } = project;
  const descriptor = descriptorOf(name);
  const module = finder.resolveImport(importer, descriptor);
  if (module) {
    const { form, origin } = module;
    const [path, source] = [module, form === 'stub' ? finder.sourceOf(module) : undefined].map(
      (each) => each && bounds.shown(each.path),
    );
    const advice = caveatsOf(project, module);
    return {
      head: [`${name} is ${path} (${ORIGINS[origin]}).`, ...(source ? [`Its source is ${source}.`] : []), ...advice],
      data: { module: name, isFound: true, path, source, form, origin, advice },
    };
  }
  const advice = [...adviceOnImport(project, importer, descriptor), ...fewOf(project.problems.map(describeProblem))];
  const folders = new Set(finder.placesTried(importer, descriptor).map(({ folder }) => bounds.shown(folder)));
  const group = { heading: 'Looked in', data: { kind: 'lookedIn' } };
  return {
    head: [`${name} cannot be imported.`, ...advice],
    data: { module: name, isFound: false, advice },
    entries: [...folders].map((folder) => ({ text: folder, data: folder, group })),
  };
}

/** Why an import that is found may still give no types, or fail when it runs. */
function caveatsOf({ finder }: Project, module: ModuleLocation): string[] {
  const { form, origin, name, isPyTyped } = module;
  if (form === 'native') return ['It is a compiled extension with no stub, so all that it holds is Unknown.'];
  if (form === 'namespace') return ['It is a folder with no __init__.py: a namespace package.'];
  if (origin === 'bundledStubs' && !finder.implementationOf(module))
    return ['The package itself is not installed, so the import will fail when it runs.'];
  if (origin === 'project' && finder.standardModule(name))
    return ['It has the name of a module of the standard library.'];
  return origin === 'installed' && form === 'source' && !isPyTyped
    ? ['It has no py.typed marker: what it does not annotate is inferred.']
    : [];
}

/** A hyphen is let through, since callers try the name of a distribution. */
function descriptorOf(name: string): ModuleDescriptor {
  const [whole, dots = '', dotted] = /^(\.*)([\p{ID_Continue}-]+(?:\.[\p{ID_Continue}-]+)*)?$/u.exec(name) ?? [];
  if (!whole) throw new Refusal(`"${name}" is not the name of a module, such as os.path. For a file, use \`file\`.`);
  return { leadingDots: dots.length, nameParts: dotted?.split('.') ?? [] };
}
