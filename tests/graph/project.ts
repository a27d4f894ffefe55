// A project in memory that can be edited, with its errors and types as lines.
import { nodeHost } from '../../src/node/host.js';
import { diagnosticsOf } from '../../src/python/check/diagnostics.js';
import { relatedPlaceOf } from '../../src/python/check/related.js';
import { computedTypeOf } from '../../src/python/infer/answers.js';
import { printType } from '../../src/python/infer/print.js';
import { MemoryFileSystem } from '../../src/python/modules/files/memory-file-system.js';
import { mountFolder } from '../../src/python/modules/files/mounted-file-system.js';
import { memoryHost } from '../../src/python/modules/memory-host.js';
import { moduleAt } from '../../src/python/program/engine.js';
import { walk } from '../../src/python/syntax/walk.js';
import { Workspace } from '../../src/python/workspace/workspace.js';

export function open(files, root) {
  const { typeshed, fileSystem, parsers } = nodeHost();
  const disk = new MemoryFileSystem(
    Object.fromEntries(Object.entries(files).map(([name, text]) => [`${root}/${name}`, text])),
  );
  const host = { ...memoryHost({ typeshed, fileSystem: mountFolder(disk, typeshed, fileSystem) }), parsers };
  const workspace = new Workspace(host, { folders: [root] });
  const project = () => workspace.projectOf(root);
  const moduleOf = (name) => moduleAt(project().engine, `${root}/${name}`);
  const errorsIn = (name) =>
    diagnosticsOf(project().engine, moduleOf(name), project().settings).map((diagnostic) => {
      const { start, end, severity, rule, message } = diagnostic;
      const related = relatedPlaceOf(project().engine, moduleOf(name), diagnostic);
      return `${name}:${moduleOf(name).lines.lineAt(start) + 1} ${start}-${end} ${severity} ${rule} ${message} ${related?.module.name}:${related?.start}`;
    });
  function typesIn(name) {
    const [{ engine }, module, types] = [project(), moduleOf(name), []];
    walk(module.file.module, (node) => {
      if (/^(Name|Attribute|Call)$/.test(node.kind))
        types.push(`${name} ${node.start}-${node.end} ${printType(engine, computedTypeOf(engine, module, node))}`);
    });
    return types;
  }
  function write(name, text) {
    if (text === undefined) disk.remove(`${root}/${name}`);
    else disk.writeFile(`${root}/${name}`, text);
    workspace.filesChanged([`${root}/${name}`]);
  }
  return { project, moduleOf, errorsIn, typesIn, write };
}
