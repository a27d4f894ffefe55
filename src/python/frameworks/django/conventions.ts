/** The attributes that Django's conventions give to code that derives from none of its classes. */

import { computedTypeOf } from '../../infer/answers.js';
import { findMember } from '../../infer/classes/members.js';
import { frameworkOf } from '../../infer/framework.js';
import type { Engine } from '../../program/engine.js';
import { moduleOf, nodeOf } from '../../program/handles.js';
import type { Module } from '../../program/module.js';
import { isMentioned } from '../../program/surveys.js';
import type { Attribute } from '../../syntax/tree.js';
import type { Handle } from '../../types/handle.js';
import { isFunctionLike, signaturesOf } from '../../types/predicates.js';
import { handleCalledBy, handleNamed, moduleNamed, nameReadFrom } from '../library.js';
import { classLacking, isGivenToMixin } from '../mixins.js';
import { isUsed } from '../project-facts.js';
import { calleeOf } from '../source.js';

/** What the admin, templates, managers, views and serialisers read from a function. */
const OF_FUNCTIONS =
  /^(short_description|admin_order_field|boolean|empty_value_display|allowed_permissions|allow_tags|alters_data|do_not_call_in_templates|queryset_only|csrf_exempt|view_class|view_initkwargs|dependencies)$/;

/** Those that a mixin is written for, where it is left to others to use it. */
const HOSTS = [
  'django.views.generic.UpdateView',
  'django.views.generic.ListView',
  'django.forms.ModelForm',
  'django.forms.Widget',
  'django.forms.Field',
  'django.db.models.Model',
  'django.db.models.Field',
  'django.db.models.QuerySet',
  'django.contrib.admin.ModelAdmin',
  'django.core.management.BaseCommand',
  'django.test.TestCase',
  'rest_framework.viewsets.ModelViewSet',
  'rest_framework.serializers.ModelSerializer',
];

export function isGivenByConvention(engine: Engine, module: Module, access: Attribute): boolean {
  const { name } = access.member;
  const isOfProject = (): boolean => isUsed(engine, 'django') || isUsed(engine, 'rest_framework');
  const inModule = nameReadFrom(engine, module, access, 'django');
  if (inModule) return isInModuleAtRunTime(engine, inModule);
  const receiver = computedTypeOf(engine, module, access.value);
  if (receiver && isFunctionLike(receiver))
    return OF_FUNCTIONS.test(name) ? isOfProject() : isMarked(engine, signaturesOf(receiver)[0]!.of.declaration);
  const mixin = classLacking(engine, module, access);
  if (!mixin || !isOfProject()) return false;
  const hosts = /Mixin$/.test(mixin.name) ? HOSTS : [];
  return (
    hosts.some((host) => isMemberOf(engine, handleNamed(engine, host), name)) ||
    isGivenToMixin(engine, mixin, name, 'django')
  );
}

/** The test runner makes the first. The stubs leave out the others. */
const IN_MODULES = /^django\.(core\.mail\.outbox|utils\.timezone\.(datetime|timedelta))$/;

/** Django also loads a submodule that a setting names, such as a backend. */
function isInModuleAtRunTime(engine: Engine, dottedName: string): boolean {
  return (
    IN_MODULES.test(dottedName) ||
    (moduleNamed(engine, dottedName) !== undefined && isMentioned(engine, [`'${dottedName}.`, `"${dottedName}.`]))
  );
}

function isMemberOf(engine: Engine, cls: Handle | undefined, name: string): boolean {
  return cls !== undefined && findMember(engine, cls, name) !== undefined;
}

/** Django's decorators keep what they are told on the function, as `@action` does its `mapping`. */
function isMarked(engine: Engine, fn: Handle | undefined): boolean {
  const node = fn && nodeOf(engine, fn);
  return (
    node?.kind === 'FunctionDef' &&
    node.decorators.some((each) =>
      frameworkOf(engine, handleCalledBy(engine, moduleOf(fn!), calleeOf(each)))?.packages.includes('django'),
    )
  );
}
