/** The libraries that the engine is told about. */

import { Frameworks } from '../infer/framework.js';
import { ATTRS } from './attrs/attrs.js';
import { CELERY } from './celery/celery.js';
import { CUSTOMS } from './customs.js';
import { DJANGO } from './django/django.js';
import { NUMPY } from './pandas/numpy.js';
import { PANDAS } from './pandas/pandas.js';
import { PYDANTIC } from './pydantic/pydantic.js';
import { PYTEST } from './pytest/pytest.js';
import { SQLALCHEMY } from './sqlalchemy/sqlalchemy.js';
import { STANDARD_LIBRARY } from './standard/standard.js';

export const FRAMEWORKS = new Frameworks(
  [STANDARD_LIBRARY, ATTRS, CELERY, DJANGO, NUMPY, PANDAS, PYDANTIC, PYTEST, SQLALCHEMY],
  CUSTOMS,
);
