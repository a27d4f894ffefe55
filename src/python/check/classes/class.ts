/** Checks what a class statement defines. The statements of its body are checked like any others. */

import { selfInstanceOf } from '../../infer/classes/generics.js';
import { headerOf } from '../../infer/classes/header.js';
import { handleOfNode } from '../../program/handles.js';
import type { ClassDef } from '../../syntax/tree.js';
import type { Checker } from '../checker.js';
import { checkBases } from './bases.js';
import type { CheckedClass } from './checked-class.js';
import { checkClassKeywords } from './class-keywords.js';
import { checkConventions } from './conventions.js';
import { checkDataclass } from './dataclasses.js';
import { checkDisjointBases } from './disjoint-bases.js';
import { checkEnum } from './enums.js';
import { checkFinalClass, checkFinalVariables } from './final.js';
import { checkMultipleInheritance } from './multiple-inheritance.js';
import { checkNamedTuple } from './named-tuples.js';
import { checkOverrides } from './overrides.js';
import { checkProtocol } from './protocols.js';
import { checkSlots } from './slots.js';
import { checkTotalOrdering } from './total-ordering.js';
import { checkTypeParameters } from './type-parameters.js';
import { checkTypedDict } from './typed-dicts.js';
import { checkVariance } from './variance.js';

export function checkClass(cx: Checker, node: ClassDef): void {
  const { engine, module } = cx;
  const cls = handleOfNode(module, node);
  const header = headerOf(engine, cls);
  const checked: CheckedClass = { cx, engine, module, node, cls, header, instance: selfInstanceOf(engine, cls) };

  checkBases(checked);
  checkDisjointBases(checked);
  checkTypeParameters(checked);
  checkVariance(checked);
  if (header.isTypedDict) {
    checkTypedDict(checked);
    return;
  }
  checkClassKeywords(checked);
  checkOverrides(checked);
  checkMultipleInheritance(checked);
  checkFinalClass(checked);
  checkFinalVariables(checked);
  checkSlots(checked);
  checkDataclass(checked);
  checkTotalOrdering(checked);
  checkConventions(checked);
  if (header.isProtocol) checkProtocol(checked);
  if (header.isNamedTuple) checkNamedTuple(checked);
  if (header.isEnum) checkEnum(checked);
}
