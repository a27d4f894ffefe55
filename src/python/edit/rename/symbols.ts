/** Renaming a variable, a function, a class, a member or a parameter. */

import { isMangled } from '../../binding/scope.js';
import { namesakesIn } from '../../inspect/references.js';
import { changeOf, type Doubt, doubtAt, type FileEdit, refuse } from '../change.js';
import { type Codebase, inFiles, mentioning, type Plan } from '../plan.js';
import { clashIn } from './clashes.js';
import { REFLECTION } from './computed-names.js';
import { derivedUsesOf } from './derived-names.js';
import { exposuresOf, handingsToLibraries } from './exposure.js';
import { type Family, familyOf } from './family.js';
import { handlersNamedFor, judgedMentionsIn, type Mention, mentionsInManifests, reflectionsIn } from './mentions.js';
import type { Site } from './sites.js';
import { isSpecialName, type Subject } from './subject.js';

export function* renameSymbol(codebase: Codebase, subject: Subject, newName: string): Plan {
  const { name, form } = subject;
  if (newName === name) return changeOf({});
  if (isSpecialName(newName)) refuse(`"${newName}" is a special name, which Python may look up by its spelling`);
  const family = yield* familyOf(codebase, subject, newName);
  for (const { obstacle } of [...family.heirs, ...family.sites]) if (obstacle) refuse(obstacle);
  if (isMangled(newName) && new Set(family.sites.map(({ mangler }) => mangler)).size > 1)
    refuse(`Python would give "${newName}" another name in each class that uses it`);
  if (form !== 'local') {
    const paths = mentioning(codebase, form === 'global' ? ['import *'] : [`${newName}=`]);
    yield* inFiles(paths, (file) =>
      [clashIn(file, family.keys, name, newName)].flatMap((clash) => (clash ? refuse(clash) : [])),
    );
  }
  const derived = yield* derivedUsesOf(codebase, form === 'local' ? [] : family.sites, name, newName);
  const isDerived = ({ path, span }: Site): boolean =>
    derived.edits.some((edit) => edit.path === path && edit.start === span.start);
  const edits = [
    ...family.sites.filter((site) => !isDerived(site)).map(({ path, span }) => ({ path, ...span, text: newName })),
    ...derived.edits,
    ...(isMangled(name) ? yield* mangledUsesOf(codebase, family.sites, name, newName) : []),
  ];
  const found = yield* doubtsAbout(codebase, subject, family, newName);
  const inExamples = found
    .filter(({ isSure }) => isSure)
    .map(({ path, start, end }) => ({ path, start, end, text: newName }));
  return changeOf({
    edits: [...edits, ...inExamples],
    doubts: [...found.filter(({ isSure }) => !isSure), ...derived.doubts],
  });
}

/** Outside its class, `__size` is spelled `_Box__size`. */
function* mangledUsesOf(codebase: Codebase, sites: readonly Site[], name: string, newName: string): Plan<FileEdit[]> {
  const edits: FileEdit[] = [];
  for (const mangler of new Set(sites.flatMap((site) => site.mangler ?? []))) {
    const prefix = `_${mangler.replace(/^_+/, '')}`;
    const text = isMangled(newName) ? prefix + newName : newName;
    const found = yield* inFiles(mentioning(codebase, [prefix + name]), (file) =>
      namesakesIn(file, prefix + name).map(({ span }) => ({ path: file.module.path, ...span, text })),
    );
    edits.push(...found);
  }
  return edits;
}

/** With a new name, a doubt that spells the old one has the edit that would follow it. */
export function* doubtsAbout(codebase: Codebase, subject: Subject, family: Family, newName?: string): Plan<Mention[]> {
  const { name, form, isLocal, paths } = subject;
  const { keys, sites, others, heirs } = family;
  const among = (words: readonly string[]): readonly string[] => (isLocal ? paths : mentioning(codebase, words));
  const wanted = new Set(others.flatMap(({ suspicion }) => suspicion?.needs ?? []));
  const exposures = yield* exposuresOf(codebase, subject, keys, wanted);
  const suspected = others.flatMap(({ path, span, suspicion }): Doubt | [] => {
    if (!suspicion || suspicion.needs?.every((need) => !exposures.has(need))) return [];
    const { observed = [], reason } = suspicion;
    const isLikely = newName !== undefined && observed.length > 0 && observed.every((key) => keys.has(key));
    return {
      ...doubtAt({ path }, span, isLikely ? 'the receiver is only observed to be of this class' : reason),
      text: newName,
      isLikely,
    };
  });
  const decided = new Set([...sites, ...others].map(({ path, span }) => `${path}@${span.start}`));
  const mentions = (yield* inFiles(among([name]), (file) => judgedMentionsIn(file, subject, keys)))
    .filter(({ path, start }) => !decided.has(`${path}@${start}`))
    .map((doubt) => ({ ...doubt, text: newName }));
  const reach = new Set([...keys, ...heirs.flatMap(({ claims }) => claims)]);
  const hasNamesake = form === 'member' && others.some(({ member }) => member);
  const open = sites.filter(({ suspicion }) => hasNamesake && suspicion?.isOpen);
  const declarations = sites.filter(({ role }) => role === 'declaration');
  const isCompiled = declarations.length > 0 && declarations.every(({ path }) => path.endsWith('.pyi'));
  return [
    ...suspected,
    ...mentions,
    ...sites.flatMap(({ path, span, risk }) => (risk ? doubtAt({ path }, span, risk) : [])),
    ...open.map(({ path, span }) =>
      doubtAt({ path }, span, 'the receiver may also be of another class that has the name'),
    ),
    ...((subject.isShown || subject.isFunction) && form === 'global' ? handlersNamedFor(codebase, name) : []),
    ...(subject.callee && form === 'parameter' ? yield* handingsToLibraries(codebase, subject.callee) : []),
    ...heirs.flatMap(({ doubt }) => doubt ?? []).slice(0, 1),
    ...(yield* inFiles(among(REFLECTION), (file) => reflectionsIn(file, subject, reach))),
    ...(isCompiled ? [doubtAt(declarations[0]!, declarations[0]!.span, 'only a stub declares it')] : []),
    ...(form === 'global' ? mentionsInManifests(codebase, name) : []),
    ...(isLocal ? [] : codebase.gaps()),
  ];
}
