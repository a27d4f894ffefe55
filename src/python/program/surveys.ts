/**
 * Questions about the project that no import asks, such as which files mention a word. Each is a unit whose digest is
 * that of its answer. It is kept among the lookups of a module that stands for the project, and is asked again as they are.
 */

import { isPythonFile, joinPath } from '../modules/files/paths.js';
import type { Digest } from '../syntax/digest.js';
import { digestOf } from '../syntax/digest.js';
import type { Engine } from './engine.js';
import { moduleAt } from './engine.js';
import type { Unit } from './graph.js';
import type { Module } from './module.js';
import { dropStaleFilters, FileSearch } from './text-search.js';

type Survey =
  | readonly ['mentions', words: readonly string[]]
  | readonly ['any mention', words: readonly string[]]
  | readonly ['option', name: string, files: readonly string[]]
  | readonly ['entry points', group: string];

export interface Answered {
  readonly answer: readonly string[];
  /** Whether an edit to this file may have changed the answer. */
  isAlteredBy(path: string): boolean;
}

const STAND_IN = '__project__.py';

/** It has no text. It imports as a file in the root would, and holds the memos of what is about the whole project. */
export function projectModuleOf(engine: Engine): Module {
  return moduleAt(engine, standInPathOf(engine));
}

/** The project's files with any of the words in their text, or in their path from the root. None is parsed. */
export function filesMentioning(engine: Engine, words: readonly string[]): Module[] {
  return take(engine, ['mentions', words]).map((path) => moduleAt(engine, path));
}

/** Whether `filesMentioning` would give any. The search ends at the first, and one more changes nothing. */
export function isMentioned(engine: Engine, words: readonly string[]): boolean {
  return take(engine, ['any mention', words]).length > 0;
}

/** The dotted names that `name = value` gives in some of the root's files of settings, whatever their format. */
export function optionValuesOf(engine: Engine, name: string, files: readonly string[]): readonly string[] {
  return take(engine, ['option', name, files]);
}

export function entryPointsOf(engine: Engine, group: string): readonly string[] {
  return take(engine, ['entry points', group]);
}

/** No key of an import begins so. */
export function isSurveyKey(key: string): boolean {
  return key.startsWith('[');
}

/** Asks again what an edit to one file may have changed, or else everything. Returns the units with a new answer. */
export function retakeSurveys(engine: Engine, edited?: string): Unit[] {
  const { surveys, graph } = engine;
  dropStaleFilters(engine, edited);
  for (const [key, { isAlteredBy }] of surveys) if (edited === undefined || isAlteredBy(edited)) surveys.delete(key);
  const file = graph.fileAt(standInPathOf(engine));
  const changed: Unit[] = [];
  for (const [key, before] of file?.lookups ?? []) {
    const now = isSurveyKey(key) && !surveys.has(key) ? digestOfAnswer(engine, answerTo(engine, key)) : before;
    if (now === before) continue;
    file!.lookups.set(key, now);
    changed.push(file!.find(`survey:${key}`)!);
  }
  return changed;
}

function standInPathOf({ host }: Engine): string {
  return joinPath(host.project.root, STAND_IN);
}

function take(engine: Engine, survey: Survey): readonly string[] {
  const key = JSON.stringify(survey);
  const { units } = projectModuleOf(engine);
  const answer = answerTo(engine, key);
  if (!units.file.lookups.has(key)) units.file.lookups.set(key, digestOfAnswer(engine, answer));
  engine.graph.read(units.derived('survey', key));
  return answer;
}

function answerTo(engine: Engine, key: string): readonly string[] {
  const answered = engine.surveys.get(key) ?? carryOut(engine, JSON.parse(key));
  engine.surveys.set(key, answered);
  return answered.answer;
}

function digestOfAnswer({ host }: Engine, answer: readonly string[]): Digest {
  return digestOf(answer.map((each) => host.finder.portablePaths.spell(each)).join('\0'));
}

function carryOut(engine: Engine, survey: Survey): Answered {
  if (survey[0] === 'option' || survey[0] === 'entry points')
    return { answer: readSettings(engine, survey), isAlteredBy: (path) => !isPythonFile(path) };
  const search = new FileSearch(engine, survey[1]);
  if (survey[0] === 'any mention') {
    const witness = engine.host.project.files().find((path) => search.matches(path));
    if (witness === undefined) return { answer: [], isAlteredBy: (path) => search.matches(path) };
    return { answer: ['found'], isAlteredBy: (path) => path === witness && !search.matches(path) };
  }
  const answer = search.finish();
  return { answer, isAlteredBy: (path) => search.matches(path) !== answer.includes(path) };
}

function readSettings(engine: Engine, survey: Survey & { 0: 'option' | 'entry points' }): readonly string[] {
  const { project } = engine.host;
  if (survey[0] === 'entry points') return project.entryPoints(survey[1]);
  const option = new RegExp(String.raw`^[^#\n]*?\b${survey[1]}["']?[ \t]*=[ \t]*["']?([\w.]+)`, 'gim');
  const texts = survey[2].map((name) => engine.host.readText(joinPath(project.root, name)) ?? '');
  return texts.flatMap((text) => Array.from(text.matchAll(option), ([, value]) => value!));
}
