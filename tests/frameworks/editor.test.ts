// A made member is a real one in an editor.
import { expect, test } from 'vitest';
import { dedented, userIn } from '../ide/user.js';
import { MINIATURES } from './miniatures.js';

const MODELS = `
  from django.db import models
  class Band(models.Model):
      name = models.CharField()
  class Album(models.Model):
      band = models.ForeignKey("Band")
`;
const withModels = (main: string) =>
  userIn({ ...MINIATURES, 'models.py': MODELS, 'main.py': `from models import *\n${main}` });

/** Every `old` is to become `new`, but for those written `OLD`. */
async function checkRename(project: Record<string, string>) {
  const spelled = (change: (text: string) => string) =>
    Object.fromEntries(Object.entries(project).map(([name, text]) => [name, change(text).replaceAll('OLD', 'old')]));
  const user = await userIn({ ...MINIATURES, ...spelled((text) => text) });
  const renamed = user.applied(await user.ask('rename', { newName: 'new' }));
  expect(renamed).toEqual(dedented(spelled((text) => text.replace('‸', '').replaceAll('old', 'new'))));
}

test.each([
  ['Album().‸band_id', 'models.py:5 band', 'band_id: int'],
  ['Band().‸album_set', 'models.py:5 band', 'album_set: RelatedManager[Album]'],
  ['Album.objects.filter(ba‸nd__name="")', 'models.py:5 band', 'band'],
  ['Album.objects.order_by("-band__na‸me")', 'models.py:3 name', 'name'],
  ['Band(‸name="")', 'models.py:3 name', 'name'],
])('%s has a definition and a hover', async (code, place, shown) => {
  const user = await withModels(code);
  expect((await user.ask('definition')).map(user.spell)).toEqual([place]);
  expect((await user.ask('hover')).contents.value).toContain(shown);
});

test.each([
  ['Band().‸', ['album_set', 'id', 'pk']],
  ['Band.objects.filter(‸)', ['album=', 'name=']],
  ['Album.objects.filter(band__‸)', ['band__name=', 'band__isnull=']],
  ['Album.objects.filter(models.Q(band__name__i‸))', ['band__name__icontains=']],
  ['Album.objects.order_by("band__‸")', ['band__name']],
  ['Album(‸)', ['band=', 'band_id=']],
])('%s is completed', async (code, labels) => {
  const { items } = await (await withModels(code)).ask('completion');
  expect(items.map(({ label }) => label)).toEqual(expect.arrayContaining(labels));
});

test('a field is renamed with its key, its lookups and the strings that name it', () =>
  checkRename({
    'models.py': `
      from django.db import models
      class Band(models.Model):
          OLD = models.CharField()
      class Album(models.Model):
          old = models.ForeignKey(Band, choices=[])
          class Meta:
              ordering = ["-old"]`,
    'main.py': `
      from models import *
      album = Album(old_id=1)
      album.‸old_id, album.old.OLD, album.get_old_display()
      album.save(update_fields=["old"])
      Album.objects.filter(models.Q(old__OLD=""), old_id__in=[]).values_list("old__OLD")
      Band.objects.filter(album__old=1, OLD="")`,
  }));

test('the other end of a relation is renamed where a string names it, and otherwise refused', async () => {
  await checkRename({
    'models.py': `
      from django.db import models
      class Band(models.Model): ...
      class Album(models.Model):
          band = models.ForeignKey(Band, related_name="old")
      Band().‸old, Band.objects.filter(old__band=1)`,
  });
  const user = await withModels('Band().‸album_set');
  await expect(user.ask('rename', { newName: 'new' })).rejects.toThrow('derives "album_set"');
});

test('a fixture is renamed with its users and the fixtures that override it', () =>
  checkRename({
    'conftest.py': 'import pytest\n@pytest.fixture\ndef ‸old(): return 1',
    'tests/test_it.py': `
      import pytest
      @pytest.fixture
      def old(old): return old + 1
      @pytest.mark.usefixtures("old")
      def test_one(old): assert old
      @pytest.mark.parametrize("OLD", [1])
      def test_two(OLD): assert OLD`,
  }));

test('a parameter is renamed with the mark that gives it', () =>
  checkRename({
    'test_it.py': 'import pytest\n@pytest.mark.parametrize("a, old", [])\ndef test_one(a, old): assert ‸old',
  }));

test('a fixture is found from its parameter, and offered as one', async () => {
  const user = await userIn({
    ...MINIATURES,
    'conftest.py': 'import pytest\n@pytest.fixture\ndef size(): return 1',
    'test_it.py': 'def test_one(‸size): ...',
  });
  expect((await user.ask('definition')).map(user.spell)).toEqual(['conftest.py:3 size']);
  const { items } = await user.type('def test_one(‸): ...', 'test_it.py').ask('completion');
  expect(items.map(({ label }) => label).sort()).toEqual(['clock', 'size']);
});

test("a model's field is renamed with the validators that name it", () =>
  checkRename({
    'main.py': `
      from pydantic import BaseModel, field_validator
      class User(BaseModel):
          ‸old: int
          @field_validator("old")
          def check(cls, value): ...
      User(old=1).old`,
  }));

async function renamedIn(code: string, newName: string) {
  const user = await userIn({ ...MINIATURES, 'main.py': code });
  return user.applied(await user.ask('rename', { newName }))['main.py'];
}

test('a model is renamed with the names that its relations make of it', async () => {
  const code = (model: string, made: string) => `from django.db import models
class Band(models.Model):
    name = models.CharField()
class Label(models.Model):
    album = models.CharField()
class ${model}(models.Model):
    band = models.ForeignKey(Band)
    label = models.ForeignKey(Label, related_name="%(class)s_list")
album = Band().${made}_set, Label().${made}_list, Label().album
Band.objects.filter(${made}__band=1, ${made}=1).order_by("${made}__id")
`;
  expect(await renamedIn(code('‸Album', 'album'), 'Record')).toBe(code('Record', 'record'));
});

test.each([
  ['_size', '_width', 'size', 'width'],
  ['size', '_size', 'size', 'size'],
  ['_size', 'width', 'size', 'width'],
])('the field %s of attrs is renamed to %s with its keyword', async (before, after, keyword, newKeyword) => {
  const code = (field: string, given: string, mark = '') =>
    `import attrs\n@attrs.define\nclass Box:\n    ${mark}${field}: int\nBox(${given}=1).${field}\ndef other(size): other(size=1)\n`;
  expect(await renamedIn(code(before, keyword, '‸'), after)).toBe(code(after, newKeyword));
});

test('a field is renamed with the alias that is generated for it', async () => {
  const code = (field: string, alias: string) => `from pydantic import BaseModel
from pydantic.alias_generators import to_pascal
class User(BaseModel, alias_generator=to_pascal):
    ${field}: str
User(${alias}="")
`;
  expect(await renamedIn(code('‸first_name', 'FirstName'), 'given_name')).toBe(code('given_name', 'GivenName'));
});

test('a fixture that gives one of several types is observed to', async () => {
  const user = await userIn({
    ...MINIATURES,
    'test_it.py': `
      import pytest
      @pytest.fixture
      def value(request): return 1 if request else ""
      def test_one(value): print(‸value)`,
  });
  expect((await user.ask('hover')).contents.value).toContain('value: int | str  # observed');
});
