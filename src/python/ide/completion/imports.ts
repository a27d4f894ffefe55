/** The names within an import statement, and names that would need one. */

import { importBlockOf, importEdit, type NewImport } from '../../edit/imports/statements.js';
import { moduleImportedBy } from '../../infer/names/lookup.js';
import { referentsInModule } from '../../inspect/referents/lookup.js';
import type { ModuleDescriptor } from '../../modules/module-finder.js';
import { importFrom } from '../../program/imports.js';
import type { ImportFrom, Node } from '../../syntax/tree.js';
import { nodeBefore } from '../cursor.js';
import type { ExportIndex, Found } from '../export-index.js';
import type { File } from '../file.js';
import { type Description, describe } from '../hover.js';
import { type Candidate, keywordCandidates, type Prompt, Tier } from './candidate.js';
import { moduleCandidate, moduleCandidates, submoduleCandidates } from './modules.js';

const MOST_UNIMPORTED = 50;

/** Undefined outside an import statement. */
export function importCandidates(prompt: Prompt): Candidate[] | undefined {
  const { module, start } = prompt;
  let statement: Node | undefined = nodeBefore(module.file, start);
  while (statement && statement.kind !== 'Import' && statement.kind !== 'ImportFrom') statement = statement.parent;
  if (!statement) return undefined;
  const written = module.file.text.slice(statement.start, start).replace(/\\\r?\n|#.*/g, ' ');
  const isOver = written.includes('(') ? written.includes(')') : /[\r\n;]/.test(written);
  if (isOver) return undefined;

  const path = /^(?:from\s*(\.*)\s*|import\s+(?:.*,\s*)?)((?:[^\s.,]+\.)*)$/.exec(written);
  if (path)
    return modulesBelow(
      prompt,
      { leadingDots: path[1]?.length ?? 0, nameParts: path[2]!.split('.').filter(Boolean) },
      /^from\s*\.+\s+$/.test(written),
    );
  if (statement.kind === 'ImportFrom' && !/\simport\b/.test(written)) return keywordCandidates(prompt, ['import']);
  if (statement.kind === 'ImportFrom' && /(?:\simport|[(,])\s*$/.test(written)) return namesToImport(prompt, statement);
  return /\sas\s+\w*\s*$/.test(written) ? [] : keywordCandidates(prompt, ['as']);
}

/** Their names start as typed. The familiar come first, and then the shorter, of which less is left to guess. */
export function unimportedCandidates(prompt: Prompt, index: ExportIndex, inScope: readonly Candidate[]): Candidate[] {
  const { module, start, offset } = prompt;
  const typed = module.file.text.slice(start, offset);
  const taken = new Set(inScope.map(({ label }) => label));
  const costOf = ({ name, strangeness }: Found): number =>
    name.length + (name.startsWith(typed) ? 0 : 50) + 6 * strangeness;
  const block = importBlockOf(prompt);
  return index
    .find(typed, module.path)
    .filter(({ name }) => !taken.has(name))
    .map((each) => ({ ...each, cost: costOf(each) }))
    .sort((a, b) => a.cost - b.cost)
    .slice(0, MOST_UNIMPORTED)
    .map(({ name, kind, import: wanted }) => ({
      label: name,
      kind,
      tier: Tier.Unimported,
      import: wanted,
      sideEdit: importEdit(prompt, wanted, block),
    }));
}

export function describeImport(file: File, { module: source, name }: NewImport): Description | undefined {
  const { engine } = file;
  const module = importFrom(engine, file.module, { leadingDots: 0, nameParts: source.split('.') });
  if (!module) return undefined;
  return describe(file, {
    name: name ?? source,
    referents: name ? referentsInModule(engine, module, name) : [{ kind: 'module', module }],
  });
}

function modulesBelow(prompt: Prompt, parent: ModuleDescriptor, isFinished: boolean): Candidate[] {
  const { engine, finder, module } = prompt;
  if (isFinished) return keywordCandidates(prompt, ['import']);
  return finder
    .importableNames(module.location, parent)
    .filter(prompt.wants)
    .map((name) =>
      moduleCandidate(prompt, name, Tier.Local, () =>
        importFrom(engine, module, { ...parent, nameParts: [...parent.nameParts, name] }),
      ),
    );
}

function namesToImport(prompt: Prompt, statement: ImportFrom): Candidate[] {
  const source = moduleImportedBy(prompt.engine, prompt.module, statement);
  const others = statement.aliases.filter(({ start }) => start !== prompt.start).map(({ parts }) => parts[0]!.name);
  const candidates =
    source === prompt.module
      ? submoduleCandidates(prompt, source, Tier.Local)
      : source && moduleCandidates(prompt, source);
  return candidates?.filter(({ label }) => !others.includes(label)) ?? [];
}
