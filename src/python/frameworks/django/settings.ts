/** The project's settings modules, which are found as Django's tools find them and read without being run. */

import { typeOfSymbol } from '../../infer/declarations/symbol-type.js';
import { widen } from '../../infer/declarations/widening.js';
import type { DistantMembers } from '../../infer/framework.js';
import type { Located } from '../../infer/names/lookup.js';
import { exportedNames, exportedSymbol, moduleImportedBy } from '../../infer/names/lookup.js';
import type { Engine } from '../../program/engine.js';
import type { Module } from '../../program/module.js';
import { filesMentioning, isMentioned, optionValuesOf } from '../../program/surveys.js';
import { walk } from '../../syntax/walk.js';
import { isNone, stringValueOf } from '../../types/predicates.js';
import { loosened, unionOf } from '../../types/union.js';
import { moduleNamed } from '../library.js';
import { attribute } from '../making.js';
import type { FileFact } from '../project-facts.js';
import { fileFact, projectFact } from '../project-facts.js';

const VARIABLE = 'DJANGO_SETTINGS_MODULE';
const SET_UP_FILES = ['pyproject.toml', 'pytest.ini', 'tox.ini', 'setup.cfg', 'mypy.ini'];
const NAMING = new RegExp(`${VARIABLE}["']\\]?\\s*[,=]\\s*["']([\\w.]+)["']`, 'g');

/** A project may have one for its tests and another for `manage.py`. */
export const settingsModulesOf = projectFact<readonly Module[]>('django settings', [], (engine) => {
  const inFiles = filesMentioning(engine, [VARIABLE]).flatMap((file) =>
    settingsNamedIn(engine, file).map((name) => moduleNamed(engine, name, file)),
  );
  const inOptions = optionValuesOf(engine, VARIABLE, SET_UP_FILES).map((name) => moduleNamed(engine, name));
  return [...new Set([...inFiles, ...inOptions].filter((module) => module !== undefined))];
});

const settingsNamedIn = fileFact('settings named', (_, { text }) =>
  Array.from(text.matchAll(NAMING), ([, name]) => name!),
);

/** Where each settings module gives a setting, or else where Django does. */
function settingsNamed(engine: Engine, name: string): Located[] {
  const modules = settingsModulesOf(engine);
  const defaults = moduleNamed(engine, 'django.conf.global_settings');
  const fallback = defaults && exportedSymbol(engine, defaults, name);
  const found =
    modules.length > 0 ? modules.map((module) => exportedSymbol(engine, module, name) ?? fallback) : [fallback];
  return found.filter((each) => each !== undefined);
}

/** The value of a setting that is a string, if all the settings modules can be read and agree on it. */
export function textOfSetting(engine: Engine, name: string): string | undefined {
  const modules = settingsModulesOf(engine);
  const texts = settingsNamed(engine, name).map(({ module, symbol }) => {
    if (!module.isLibrary) return stringValueOf(typeOfSymbol(engine, module.frame, symbol));
    const isDefault = name === 'AUTH_USER_MODEL' && modules.length > 0 && !isSetElsewhere(engine, name);
    return isDefault ? 'auth.User' : undefined;
  });
  return new Set(texts).size === 1 ? texts[0] : undefined;
}

export const SETTINGS: DistantMembers = {
  find(engine, cls, name) {
    const located = name === name.toUpperCase() ? settingsNamed(engine, name) : [];
    if (located.length === 0 && isSurelyUnset(engine, name)) return undefined;
    const types = located.map(({ module, symbol }) => {
      const type = widen(engine, typeOfSymbol(engine, module.frame, symbol));
      // It is given in some other deployment.
      return isNone(type) ? engine.types.unknown : type;
    });
    const type = types.length > 0 ? unionOf(engine, types) : engine.types.unknown;
    const isSure = types.every((each) => each === type) && !located[0]?.module.isLibrary;
    return attribute(engine, cls, name, isSure ? type : loosened(engine, type), {
      origin: located[0],
      accepts: engine.types.any,
      onClass: () => engine.types.unknown,
    });
  },
  names(engine) {
    const modules = [...settingsModulesOf(engine), moduleNamed(engine, 'django.conf.global_settings') ?? []].flat();
    return modules.flatMap((module) =>
      [...exportedNames(engine, module)].filter((name) => /^[A-Z][A-Z\d_]*$/.test(name)),
    );
  },
};

function isSurelyUnset(engine: Engine, name: string): boolean {
  const modules = settingsModulesOf(engine);
  if (!/^[A-Z][A-Z\d_]*$/.test(name) || modules.length === 0 || name === 'SETTINGS_MODULE') return false;
  if (filesMentioning(engine, ['AttributeError']).some((module) => settingsTriedIn(engine, module).includes(name)))
    return false;
  return modules.every((module) => obstaclesIn(engine, module).length === 0) && !isSetElsewhere(engine, name);
}

/** An optional setting is often read first thing in a `try`. */
const settingsTriedIn = fileFact('settings tried', (_, { text }) =>
  Array.from(text.matchAll(/\btry:\s*[^\n]*?\bsettings\.(\w+)/g), ([, name]) => name!),
);

/** By other settings, by `override_settings`, or after a test with `hasattr`. */
function isSetElsewhere(engine: Engine, name: string): boolean {
  const words =
    name === 'AUTH_USER_MODEL'
      ? [`\n${name} =`, `\n    ${name} =`]
      : [`${name} =`, `${name}=`, `"${name}"`, `'${name}'`];
  return isMentioned(engine, words);
}

/** What gives a settings module names that it does not spell out. */
const obstaclesIn: FileFact<string> = fileFact('settings obstacles', (engine, module) => [
  ...(module.text.match(/\b(?:globals|locals|vars|exec|setattr)\(|\b(?:split_settings|configurations|dynaconf)\b/) ??
    []),
  ...starredBy(engine, module).flatMap((source) => (source ? obstaclesIn(engine, source) : '*')),
]);

/** The packages of the apps that any list of apps names. */
export const appsListedIn: FileFact<string> = fileFact('installed apps', (engine, module) => {
  const apps = starredBy(engine, module).flatMap((source) => (source ? appsListedIn(engine, source) : []));
  for (const statement of module.file.module.statements) {
    if (!module.text.slice(statement.start, statement.end).includes('APPS')) continue;
    walk(statement, (node) => {
      if (node.kind === 'String' && /^[\w.]+$/.test(node.value)) apps.push(node.value.replace(/\.\w+\.[A-Z]\w*$/, ''));
    });
  }
  return apps;
});

function starredBy(engine: Engine, module: Module): (Module | undefined)[] {
  return module.bound.moduleScope.wildcardImports.map((statement) => moduleImportedBy(engine, module, statement));
}
