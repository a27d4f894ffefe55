// A made member is a real one over TSP, in the library and over MCP.
import { describe, expect, test } from 'vitest';
import { openProject } from '../../src/api/index.js';
import { folderWith } from '../cli/run.js';
import { dedent } from '../literate.js';
import { editorForTest, spell, uriOf } from '../servers/editor.js';
import { itemsOf, toolsWith } from '../tools/harness.js';
import { MINIATURES } from './miniatures.js';

const FILES = {
  ...MINIATURES,
  'models.py': dedent(`
    from django.db import models
    class Band(models.Model):
        name = models.CharField()
    class Album(models.Model):
        band = models.ForeignKey(Band)`),
  'conftest.py': 'import pytest\nfrom models import Album\n@pytest.fixture\ndef album():\n    return Album()\n',
  'test_albums.py': 'def test_it(album):\n    album.band_id\n    album.band.album_set\n',
};
const NAMES = ['album', 'band_id', 'album_set'];
const PLACES = [
  { line: 0, character: 12 },
  { line: 1, character: 10 },
  { line: 2, character: 15 },
];
const TYPES = ['Album', 'int', 'RelatedManager[Album]'];

describe('TSP', () => {
  test('has their types', async () => {
    const editor = await editorForTest({ files: FILES });
    const types = [];
    for (const [index, start] of PLACES.entries()) {
      const range = { start, end: { ...start, character: start.character + NAMES[index].length } };
      types.push(await editor.typeOf({ uri: uriOf('test_albums.py'), range }));
    }
    expect(types.slice(0, 2).map(spell)).toEqual(['Album/2', 'int/2']);
    // A class that no file declares is sent as a stub.
    expect(types[2].stubContent).toContain('(Manager[Album])');
  });

  test('lists them among the members', async () => {
    const editor = await editorForTest({ files: FILES });
    const { members, types } = await editor.query('typewell/getMembers', { name: 'models.Album' });
    const key = members.find(({ name }) => name === 'band_id');
    expect([types[key.type].text, key.declaration.range.start.line]).toEqual(['int', 4]);
  });
});

test('the library has their types, definitions and references', () => {
  const project = openProject(folderWith(FILES));
  expect(PLACES.map((at) => project.typeAt('test_albums.py', at).text)).toEqual(TYPES);
  expect(PLACES.map((at) => project.definitionsAt('test_albums.py', at).at(-1).qualifiedName)).toEqual([
    'conftest.album',
    'models.Album.band',
    'models.Album.band',
  ]);
  expect(project.membersOf(project.resolveName('models.Band').type).map(({ name }) => name)).toContain('album_set');
  const linesUsing = (name) =>
    project
      .findReferences(name)
      .flatMap(({ location }) => (location.path.endsWith('test_albums.py') ? location.start.line : []));
  expect(['models.Album.band_id', 'models.Band.album_set', 'models.Album.band'].map(linesUsing)).toEqual([
    [1],
    [2],
    [1, 2],
  ]);
  expect(linesUsing('conftest.album')).toContain(0);
});

test("the agents' tools have their types, places and uses", async () => {
  const { ask, text } = toolsWith(FILES);
  const types = [];
  for (const [index, name] of NAMES.entries())
    types.push(itemsOf(await ask('type_at', { file: 'test_albums.py', line: index + 1, text: name }))[0].type);
  expect(types).toEqual(TYPES);
  expect(await text('describe', { name: 'Band' })).toContain('album_set: RelatedManager[Album]');
  expect(await text('describe', { name: 'Album.band_id' })).toBe('models.Album.band_id: int  (models.py:5)');
  expect(await text('find_references', { name: 'Band.album_set' })).toContain(
    'test_albums.py\n  3: album.band.album_set',
  );
});
