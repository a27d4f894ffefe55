// A project in memory, with its settings, and the diagnostics of its files.
import { nodeHost } from '../../src/node/host.js';
import { diagnosticsOf } from '../../src/python/check/diagnostics.js';
import { MemoryFileSystem } from '../../src/python/modules/files/memory-file-system.js';
import { mountFolder } from '../../src/python/modules/files/mounted-file-system.js';
import { memoryHost } from '../../src/python/modules/memory-host.js';
import { moduleAt } from '../../src/python/program/engine.js';
import { Workspace } from '../../src/python/workspace/workspace.js';

export function workspaceWith(files: Record<string, string>) {
  const { typeshed, fileSystem, parsers } = nodeHost();
  const disk = new MemoryFileSystem(
    Object.fromEntries(Object.entries(files).map(([name, text]) => [`/project/${name}`, text])),
  );
  const host = memoryHost({ typeshed, fileSystem: mountFolder(disk, typeshed, fileSystem) });
  return new Workspace({ ...host, parsers }, { folders: ['/project'] });
}

/** Gives the function that checks a file. Each diagnostic also has its line, from 1, and the text that it marks. */
export function projectWith(files: Record<string, string>) {
  const workspace = workspaceWith(files);
  return (name: string) => {
    const { engine, settings } = workspace.projectOf(`/project/${name}`);
    const module = moduleAt(engine, `/project/${name}`);
    const { lines, text } = module.file;
    return diagnosticsOf(engine, module, settings).map((each) => ({
      ...each,
      line: lines.lineAt(each.start) + 1,
      marked: text.slice(each.start, each.end),
    }));
  };
}
