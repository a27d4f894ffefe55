// The least of each library that its framework needs, so that these tests need no Python. e2e/ has the real ones.
const LIBRARIES = {
  'attrs/__init__.py': 'from typing import dataclass_transform\n@dataclass_transform()\ndef define(cls): ...\n',
  'django/__init__.py': '',
  'django/conf/__init__.py': 'class LazySettings:\n    def __getattr__(self, name): ...\nsettings = LazySettings()\n',
  'django/conf/global_settings.py': 'DEBUG = False\nAUTH_USER_MODEL = "auth.User"\n',
  'django/contrib/__init__.py': '',
  'django/contrib/auth/__init__.py': 'def get_user_model(): ...\n',
  'django/contrib/auth/models.py':
    'from django.db import models\nclass User(models.Model):\n    email = models.CharField()\n',
  'django/db/__init__.py': '',
  'django/db/models/__init__.py': ['base', 'fields', 'manager', 'query']
    .map((name) => `from .${name} import *\n`)
    .join(''),
  'django/db/models/base.py': 'class Model:\n    def save(self, update_fields=None): ...\n',
  'django/db/models/fields.py': `
class Field:
    def __init__(self, *args, **kwargs): ...
class CharField(Field): ...
class IntegerField(Field): ...
class AutoField(IntegerField): ...
class ForeignKey(Field): ...
class Q:
    def __init__(self, **kwargs): ...
`,
  'django/db/models/manager.py':
    'class BaseManager:\n    def all(self): ...\nclass Manager(BaseManager.from_queryset()): ...\n',
  'django/db/models/query.py': `class QuerySet:\n${['get', 'filter', 'create', 'order_by', 'values_list', '__iter__'].map((name) => `    def ${name}(self, *args, **kwargs): ...\n`).join('')}`,
  'pydantic/__init__.py':
    'from .main import BaseModel, create_model as create_model\ndef field_validator(*names, mode="after"): ...\n',
  'pydantic/alias_generators.py': 'def to_pascal(name): ...\n',
  'pydantic/_internal/__init__.py':
    'from typing import dataclass_transform\n@dataclass_transform(kw_only_default=True)\nclass ModelMetaclass(type): ...\n',
  'pydantic/main.py':
    'from ._internal import ModelMetaclass\nclass BaseModel(metaclass=ModelMetaclass): ...\ndef create_model(name: str, **fields: object) -> type[BaseModel]: ...\n',
  'pytest/__init__.py': 'def fixture(function=None, *, name=None): ...\n',
  'pytest_clock.py': 'import pytest\n@pytest.fixture\ndef clock() -> float: ...\n',
  'pytest_clock-1.0.dist-info/entry_points.txt': '[pytest11]\nclock = pytest_clock\n',
};

export const MINIATURES = {
  '.venv/pyvenv.cfg': 'version = 3.13.0\n',
  ...Object.fromEntries(
    Object.entries(LIBRARIES).map(([name, text]) => [`.venv/lib/python3.13/site-packages/${name}`, text]),
  ),
};
