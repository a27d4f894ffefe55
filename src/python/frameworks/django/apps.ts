/** The project's models, and those of the apps that it installs: which there are, and what a label names. */

import { headerOf } from '../../infer/classes/header.js';
import { classNodeOf } from '../../infer/classes/source.js';
import { operandTypeOf } from '../../infer/expressions/expression.js';
import { exportedNames } from '../../infer/names/lookup.js';
import type { Engine } from '../../program/engine.js';
import { moduleOf } from '../../program/handles.js';
import { sourceBehind } from '../../program/imports.js';
import type { Module } from '../../program/module.js';
import { filesMentioning } from '../../program/surveys.js';
import { booleanOf, lastNameOf } from '../../syntax/idioms.js';
import type { Expression } from '../../syntax/tree.js';
import type { Handle } from '../../types/handle.js';
import { classHeldBy, handleIn, moduleNamed } from '../library.js';
import { makingOf } from '../making.js';
import { fileFact, projectFact } from '../project-facts.js';
import type { Written } from '../source.js';
import { classesIn, followed, inheritedValueOf, innerClassOf, textOf, valueInClass } from '../source.js';
import { appsListedIn, settingsModulesOf, textOfSetting } from './settings.js';

const SIGNS_OF_MODELS = ['/models', 'models.Model', 'ForeignKey', 'OneToOne', 'ManyToMany', 'on_delete'];

export function isModel(engine: Engine, cls: Handle): boolean {
  return headerOf(engine, cls).mro.some(({ of }) => of.fullName === 'django.db.models.base.Model');
}

/** The class that the model's own source defines, where `cls` is from a stub. */
export function sourceOfModel(engine: Engine, cls: Handle): Handle {
  const module = moduleOf(cls);
  return (module.isStub && module.isLibrary && handleIn(engine, sourceBehind(engine, module), cls.name)) || cls;
}

/** An option in the model's own `Meta`. */
function ownOptionOf(engine: Engine, cls: Handle, name: string): Expression | undefined {
  const meta = innerClassOf(engine, sourceOfModel(engine, cls), 'Meta');
  return meta && valueInClass(engine, meta, name);
}

/** An option that may come from the `Meta` of an abstract base. */
export function optionOf(engine: Engine, cls: Handle, name: string): Written | undefined {
  const [meta] = headerOf(engine, cls).mro.flatMap(({ of }) =>
    of.standardName ? [] : (innerClassOf(engine, of, 'Meta') ?? []),
  );
  return meta && inheritedValueOf(engine, meta, name);
}

/** It has no table, and `Model` itself is one. */
export function isAbstractModel(engine: Engine, cls: Handle): boolean {
  return cls.fullName === 'django.db.models.base.Model' || booleanOf(ownOptionOf(engine, cls, 'abstract')) === true;
}

export function isProxy(engine: Engine, cls: Handle): boolean {
  return booleanOf(ownOptionOf(engine, cls, 'proxy')) === true;
}

/** The class and its ancestors, as far as they have tables of their own. */
export function tablesOf(engine: Engine, cls: Handle): Handle[] {
  const classes = headerOf(engine, cls).mro.map(({ of }) => of);
  return classes.filter(
    (each) => !makingOf(each) && isModel(engine, each) && !isAbstractModel(engine, each) && !isProxy(engine, each),
  );
}

export function appLabelOf(engine: Engine, cls: Handle): string {
  const parts = cls.module.name.split('.');
  const models = parts.lastIndexOf('models');
  return textOf(optionOf(engine, cls, 'app_label')?.node) ?? parts.at(models > 0 ? models - 1 : -2) ?? '';
}

/** The files that may define models. */
export const modelModulesOf = projectFact<readonly Module[]>('django model files', [], (engine) => {
  const own = filesMentioning(engine, SIGNS_OF_MODELS).filter(({ name }) => !name.includes('migrations.'));
  const apps = settingsModulesOf(engine).flatMap((settings) =>
    appsListedIn(engine, settings).flatMap((app) => moduleNamed(engine, `${app}.models`, settings) ?? []),
  );
  return [...new Set([...own, ...apps])];
});

/** A library's `models` is often a package that gathers them. */
export function modelsIn(engine: Engine, module: Module): Handle[] {
  const gathered =
    module.isLibrary && module.location.isPackage
      ? [...exportedNames(engine, module)].flatMap((name) => handleIn(engine, module, name) ?? [])
      : classesIn(module);
  return gathered.filter(
    (cls) => classNodeOf(engine, cls) && moduleOf(cls).packageName === module.packageName && isModel(engine, cls),
  );
}

const classNamesIn = fileFact('model names', (engine, module) =>
  (module.isLibrary ? modelsIn(engine, module) : classesIn(module)).map(({ name }) => name),
);

/** For `"app.Model"`, or for `"Model"` as written in the model `near`. */
export function modelNamed(engine: Engine, reference: string, near?: Handle): Handle | undefined {
  const dot = reference.lastIndexOf('.');
  const name = reference.slice(dot + 1);
  const label = dot >= 0 ? reference.slice(0, dot) : near && appLabelOf(engine, near);
  const isFit = (cls: Handle | undefined): cls is Handle =>
    cls !== undefined && classNodeOf(engine, cls) !== undefined && isModel(engine, cls);
  const beside = near && handleIn(engine, moduleOf(near), name);
  if (isFit(beside) && (dot < 0 || appLabelOf(engine, beside) === label)) return beside;

  const contributed = label && handleIn(engine, moduleNamed(engine, `django.contrib.${label}.models`), name);
  if (contributed && isFit(contributed)) return contributed;
  const namesakes = modelModulesOf(engine).flatMap((module) =>
    classNamesIn(engine, module)
      .filter((each) => each.toLowerCase() === name.toLowerCase())
      .map((each) => handleIn(engine, module, each))
      .filter(isFit),
  );
  const labelled = namesakes.filter((cls) => appLabelOf(engine, cls) === label);
  // An app's configuration may give it another label than its package's name.
  const candidates = new Set(
    labelled.length > 0 ? labelled : namesakes.filter((cls) => isRelabelled(engine, cls, label)),
  );
  return candidates.size === 1 ? [...candidates][0] : undefined;
}

function isRelabelled(engine: Engine, cls: Handle, label: string | undefined): boolean {
  const apps = moduleNamed(
    engine,
    cls.module.name.replace(/\bmodels(\..*)?$/, 'apps'),
    moduleOf(cls).isLibrary ? undefined : moduleOf(cls),
  );
  return (
    apps !== undefined && classesIn(apps).some((config) => textOf(valueInClass(engine, config, 'label')) === label)
  );
}

export function userModelOf(engine: Engine): Handle | undefined {
  const reference = textOfSetting(engine, 'AUTH_USER_MODEL');
  return reference === undefined ? undefined : modelNamed(engine, reference);
}

/** The model that the first argument of a relation names, as seen from the model that has the relation. */
export function modelReferredTo(engine: Engine, written: Written, holder: Handle): Handle | undefined {
  const { module, node } = followed(engine, written);
  const setting =
    node.kind === 'Attribute' && lastNameOf(node.value) === 'settings' ? node.member.name : settingOfGetattr(node);
  const reference = textOf(node) ?? (setting && textOfSetting(engine, setting));
  if (reference === 'self') return holder;
  if (reference) return modelNamed(engine, reference, holder);
  const cls = setting ? undefined : classHeldBy(operandTypeOf(engine, module.frame, node));
  // A stub's class stands for that of its source.
  const stub = cls?.module.isLibrary ? handleIn(engine, moduleNamed(engine, cls.module.name), cls.name) : undefined;
  return cls && isModel(engine, cls) && !isAbstractModel(engine, cls) ? (stub ?? cls) : undefined;
}

/** `getattr(settings, "NAME", default)` */
function settingOfGetattr(node: Expression): string | undefined {
  const isRead =
    node.kind === 'Call' &&
    lastNameOf(node.callee) === 'getattr' &&
    node.args[0] &&
    lastNameOf(node.args[0].value) === 'settings';
  return isRead ? textOf(node.args[1]?.value) : undefined;
}
