// What no import leads to is followed too: by an engine that lives through each edit, and by one restored from a graph.
import { expect, test } from 'vitest';
import { restoreGraph, storeGraph } from '../../src/python/program/stored-graph.js';
import { open } from '../graph/project.js';
import { MINIATURES } from './miniatures.js';

const MODELS = 'from django.conf import settings\nfrom django.db import models\n';
const FIXTURE = 'import pytest\n@pytest.fixture\n';
const SETTINGS = 'PAGE = 1\nAUTH_USER_MODEL = "shop.Shop"\n';
const review = (options) => `${MODELS}class Review(models.Model):\n    shop = models.ForeignKey(${options})\n`;
const stall = (mixin) =>
  `${MODELS}from use import Named\nclass Stall(${mixin}models.Model):\n    name = models.CharField()\n`;
const MAKERS = `class Maker(type):
    def __init__(cls, *args):
        cls.fields = {}
def inject(fn):
    def wrapper(*args):
        return fn(0, *args)
    return wrapper
class Base(metaclass=Maker):
    model = None
    def watch(self):
        def note():
            self.seen = 1
`;
const PROJECT = {
  ...MINIATURES,
  'manage.py': 'import os\nos.environ.setdefault("DJANGO_SETTINGS_MODULE", "config")\n',
  'config.py': SETTINGS,
  'shop/models.py': `${MODELS}class Shop(models.Model):\n    name = models.CharField()\n`,
  'reviews/models.py': review('"shop.Shop"'),
  'use.py': `from django.conf import settings
from django.contrib.auth import get_user_model
from shop.models import Shop
def relations(shop: Shop): shop.review_set.get().id + 1
def lookups(): Shop.objects.filter(review__id=1)
def page(): settings.PAGE + 1
def user(): get_user_model()().name.upper()
class Named:
    def shout(self): self.name
`,
  'stalls/models.py': stall('Named, '),
  'makers.py': MAKERS,
  'made.py':
    'from makers import Base, inject\nBase().fields\n@inject\ndef f(a): ...\nf()\nBase().seen\nBase().model.x\n',
  'conftest.py': `${FIXTURE}def size() -> int: ...\n`,
  'tests/spies.py': 'patch.object(int, "bit_length")\n',
  'tests/test_size.py': 'def test_size(size): size + 1\ndef test_clock(clock): clock + 1\nint.bit_length.called\n',
};
const CHECKED = ['use.py', 'made.py', 'tests/test_size.py'];

/** Each edit, with the lines that have errors after it. */
const STORIES = {
  'a model': [
    ['reviews/models.py', review('"shop.Shop", related_name="notes"'), ['use.py:4', 'use.py:5']],
    ['reviews/models.py', undefined, ['use.py:4', 'use.py:5']],
    ['elsewhere.py', 'x = 1\n', ['use.py:4', 'use.py:5']],
    ['elsewhere.py', review('settings.AUTH_USER_MODEL'), []],
    ['shop/models.py', `${MODELS}class Shop(models.Model):\n    name = models.IntegerField()\n`, ['use.py:7']],
    ['elsewhere.py', 'x = 1\n', ['use.py:4', 'use.py:5', 'use.py:7']],
  ],
  'the settings': [
    ['config.py', SETTINGS.replace('1', '"1"'), ['use.py:6']],
    ['config.py', 'PAGE = 1\n', ['use.py:7']],
    ['other.py', 'DEBUG = True\n', ['use.py:7']],
    ['manage.py', '', []],
    ['pytest.ini', '[pytest]\nDJANGO_SETTINGS_MODULE = other\n', ['use.py:7']],
    ['config.py', '', ['use.py:6', 'use.py:7']],
    ['pytest.ini', '[pytest]\n', []],
  ],
  'a conftest.py': [
    ['conftest.py', `${FIXTURE}def size() -> str: ...\n`, ['tests/test_size.py:1']],
    ['tests/conftest.py', `${FIXTURE}def size():\n    yield 1\n`, []],
    ['tests/conftest.py', `${FIXTURE}def size():\n    yield ""\n`, ['tests/test_size.py:1']],
    ['tests/conftest.py', `${FIXTURE}def clock() -> str: ...\n`, ['tests/test_size.py:1', 'tests/test_size.py:2']],
    ['conftest.py', undefined, ['tests/test_size.py:2']],
  ],
  "a mixin's user": [
    ['stalls/models.py', stall(''), ['use.py:9']],
    ['stalls/models.py', stall('Named, '), []],
    ['stalls/models.py', stall('Named, ').replace('name =', 'title ='), ['use.py:9']],
  ],
  'what excuses an error': [
    ['makers.py', MAKERS.replace('cls.fields', 'cls.others'), ['made.py:2']],
    ['makers.py', MAKERS.replace('fn(0, ', 'fn('), ['made.py:5']],
    ['makers.py', MAKERS.replace('self.seen = 1', 'x = self.seen, self.seen'), ['made.py:6']],
    ['makers.py', MAKERS.replace('self.seen = 1', 'if self.seen: pass'), ['made.py:6']],
    ['makers.py', MAKERS, []],
    ['makers.py', `${MAKERS}        self.model = 1\n`, ['made.py:7']],
    ['makers.py', MAKERS, []],
  ],
  'a patch': [
    ['tests/spies.py', 'patch.object(int, "bit_count")\n', ['tests/test_size.py:3']],
    ['more.py', 'mocker.spy(int, "bit_length")\n', []],
  ],
  'a plug-in': [
    ['.venv/lib/python3.13/site-packages/pytest_size.py', `${FIXTURE}def size() -> str: ...\n`, []],
    ['conftest.py', '', []],
    [
      '.venv/lib/python3.13/site-packages/size-1.dist-info/entry_points.txt',
      '[pytest11]\nsize = pytest_size\n',
      ['tests/test_size.py:1'],
    ],
  ],
};

const answersOf = (project) => CHECKED.flatMap(project.errorsIn).filter((each) => each.includes(' error '));

test.each(Object.entries(STORIES))(
  'edits of %s reach the files that rely on it',
  (_, edits) => {
    const files = { ...PROJECT };
    const live = open(files, '/live');
    expect(answersOf(live)).toEqual([]);
    let stored = structuredClone(storeGraph(live.project().engine));
    for (const [name, text, lines] of edits) {
      if (text === undefined) delete files[name];
      else files[name] = text;
      live.write(name, text);
      const fresh = open(files, '/fresh');
      const errors = answersOf(fresh);
      expect([...new Set(errors.map((each) => each.split(' ')[0]))], `${name}: ${text}`).toEqual(lines);
      expect(answersOf(live)).toEqual(errors);
      expect(CHECKED.flatMap(live.typesIn)).toEqual(CHECKED.flatMap(fresh.typesIn));

      const restored = open(files, '/clone');
      restoreGraph(restored.project().engine, stored);
      expect(answersOf(restored)).toEqual(errors);
      stored = structuredClone(storeGraph(restored.project().engine));
    }
  },
  120_000,
);

test.each([
  ['reviews/models.py', '    def method(self): return 1\n'],
  ['manage.py', 'print("hello")\n'],
  ['conftest.py', 'def helper(): ...\n'],
  ['new.py', 'x = 1\n'],
])(
  'an edit of %s that changes no fact checks no other file again',
  (name, added) => {
    const files = {
      ...PROJECT,
      'use.py':
        'from django.conf import settings\nfrom shop.models import Shop\nsettings.PAGE + Shop().id\nShop.objects.filter(name="")\n',
    };
    const before = open(files, '/before');
    answersOf(before);
    const after = open({ ...files, [name]: (files[name] ?? '') + added }, '/after');
    const { engine } = after.project();
    restoreGraph(engine, storeGraph(before.project().engine));
    answersOf(after);
    expect(CHECKED.filter((each) => engine.modules.get(`/after/${each}`)?.isParsed)).toEqual([]);
  },
  120_000,
);
