/** `TextChoices` and `IntegerChoices`, whose members are written as a value and a label. */

import { strType, tupleOf } from '../../infer/standard.js';
import type { MemberMaker, MemberMakers } from '../../infer/synthesis/methods.js';
import type { Engine } from '../../program/engine.js';
import type { Handle } from '../../types/handle.js';
import { attribute, listOf, standardUnion } from '../making.js';

const VALUES: Readonly<Record<string, string>> = {
  'django.db.models.enums.TextChoices': 'builtins.str',
  'django.db.models.enums.IntegerChoices': 'builtins.int',
  'django.db.models.enums.Choices': '',
};

export function choiceMembers(engine: Engine, cls: Handle): MemberMakers | undefined {
  const valueClass = VALUES[cls.fullName];
  if (valueClass === undefined) return undefined;
  const value = valueClass ? standardUnion(engine, valueClass) : engine.types.any;
  const text = strType(engine);
  const ofClass = { values: value, labels: text, names: text, choices: tupleOf(engine, [value, text]) };
  return new Map([
    ...Object.entries({ value, label: text }).map(([name, type]): [string, MemberMaker] => [
      name,
      () => attribute(engine, cls, name, type, { standsAlone: true }),
    ]),
    // As no variables, they come before the properties of the metaclass.
    ...Object.entries(ofClass).map(([name, type]): [string, MemberMaker] => [
      name,
      () => attribute(engine, cls, name, listOf(engine, type), { isVariable: false, standsAlone: true }),
    ]),
  ]);
}
