// `typewell find`, `search` and `outline`: what is related to a symbol, what has a name, and what a file defines.

import { resolve } from 'node:path';
import { describeOutline } from '../python/ide/definition-data.js';
import {
  calleesOf,
  callersOf,
  definitionsLike,
  overriddenOf,
  overridesOf,
  referencesTo,
  referencesToServed,
  type Search,
  type Subject,
  subclassesOf,
  subjectNamed,
  UnfitSubject,
} from '../python/ide/searches.js';
import type { CallGroupData, DefinitionData, OutlineData, ReferenceData } from '../python/inspect/data.js';
import type { Locate } from '../python/inspect/encoding.js';
import { lookUpServed } from '../python/inspect/served.js';
import { fileAt, runSearch } from '../python/workspace/codebase.js';
import type { Workspace } from '../python/workspace/workspace.js';
import { ExitStatus, UsageError } from './exit.js';
import { printJsonLine } from './json-lines.js';
import { type NameFlags, withSymbol } from './named-symbol.js';
import { openWorkspace, readableModules, searchableModules, warnOfProblems } from './open-workspace.js';
import { formatPlace, type Place, Places } from './places.js';
import { printable, printLine } from './terminal.js';

type Answer =
  | { readonly references: readonly ReferenceData<Place>[] }
  | { readonly definitions: readonly DefinitionData<Place>[] }
  | { readonly callGroups: readonly CallGroupData<Place>[] };

type Question = (subject: Subject, locate: Locate<Place>, workspace: Workspace) => Answer;

const QUESTIONS = {
  references: (subject, locate, workspace) => ({ references: everywhere(workspace, referencesTo(subject, locate)) }),
  subclasses: (subject, locate, workspace) => ({ definitions: everywhere(workspace, subclassesOf(subject, locate)) }),
  overrides: (subject, locate, workspace) => ({ definitions: everywhere(workspace, overridesOf(subject, locate)) }),
  overridden: (subject, locate) => ({ definitions: overriddenOf(subject, locate) }),
  callers: (subject, locate, workspace) => ({ callGroups: everywhere(workspace, callersOf(subject, locate)) }),
  callees: (subject, locate) => ({ callGroups: calleesOf(subject, locate) }),
} satisfies Record<string, Question>;

const SIGHTINGS = { target: ', observed to be it', other: ", observed to be another class's" };

export function find(relation: keyof typeof QUESTIONS, name: string, flags: NameFlags): Promise<number> {
  const { locate } = new Places();
  return withSymbol(
    name,
    flags,
    ({ project, symbol }, workspace) => {
      const subject = subjectNamed(project, symbol);
      try {
        return print(subject.qualifiedName, QUESTIONS[relation](subject, locate, workspace), flags);
      } catch (error) {
        throw error instanceof UnfitSubject ? new UsageError(error.message) : error;
      }
    },
    (workspace, home) => {
      const served = relation === 'references' ? lookUpServed(workspace, home, name) : undefined;
      return served && print(name, { references: everywhere(workspace, referencesToServed(served, locate)) }, flags);
    },
  );
}

export async function search(text: string, flags: NameFlags): Promise<number> {
  const workspace = openWorkspace(flags);
  warnOfProblems(workspace.projectOf(process.cwd()));
  await print(text, { definitions: everywhere(workspace, definitionsLike(text.trim(), new Places().locate)) }, flags);
  return ExitStatus.success;
}

export async function outline(written: string, flags: NameFlags): Promise<number> {
  const workspace = openWorkspace(flags, [written]);
  const places = new Places();
  const items = readableModules(workspace, written).flatMap((each) =>
    describeOutline(fileAt(workspace, each), places.locate),
  );
  const { path, name } = fileAt(workspace, workspace.canonicalPath(resolve(written))).module;
  if (flags.json) await printJsonLine({ path: places.pathOf(path), module: name, outline: items });
  else for (const line of items.flatMap(outlineLinesOf)) printLine(printable(line));
  return ExitStatus.success;
}

function everywhere<Item>(workspace: Workspace, search: Search<Item>): Item[] {
  return runSearch(workspace, search, searchableModules(workspace));
}

async function print(name: string, answer: Answer, { json }: NameFlags): Promise<void> {
  if (json) return printJsonLine({ name, ...answer });
  const lines = linesOf(answer);
  for (const line of lines) printLine(printable(line));
  if (lines.length === 0) process.stderr.write('Nothing was found\n');
}

function linesOf(answer: Answer): string[] {
  if ('definitions' in answer) return answer.definitions.map((each) => lineOf(each.location, each));
  if ('callGroups' in answer)
    return answer.callGroups.flatMap(({ definition, locations }) => locations.map((at) => lineOf(at, definition)));
  return answer.references.map(({ location, role, holder, isDoubtful, observed }) => {
    const doubt = isDoubtful ? ` (doubtful${observed ? SIGHTINGS[observed] : ''})` : '';
    return `${formatPlace(location)}: ${role} in ${holder}${doubt}`;
  });
}

function lineOf(place: Place, { kind, qualifiedName, isObserved }: DefinitionData<Place>): string {
  return `${formatPlace(place)}: ${kind} ${qualifiedName}${isObserved ? ' (observed)' : ''}`;
}

function outlineLinesOf({ kind, name, extent: { cell, line, endLine }, children }: OutlineData<Place>): string[] {
  const lines = line === endLine ? line : `${line}-${endLine}`;
  return [
    `${cell ? `cell ${cell}:` : ''}${lines}: ${kind} ${name}`,
    ...children.flatMap(outlineLinesOf).map((inner) => `  ${inner}`),
  ];
}
