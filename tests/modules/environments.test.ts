import { createHash } from 'node:crypto';
import { describe, expect, test, vi } from 'vitest';
import { conda, empty, installation, open, venv } from './tree.js';

const digest = (text: string) => createHash('sha256').update(text).digest('base64url');

function prefixOf(tree: Record<string, string>, variables: Record<string, string> = {}, path = '/p') {
  return open(tree, { host: { variables, digest } }).project(path).environment?.prefix;
}

describe('the choice of environment', () => {
  const own = venv('/p/.venv');
  const base = { ...conda('/conda', '3.11'), '/conda/condabin/': '' };

  test('--python, then settings, the editor, an activated one, its own, and PATH', () => {
    const tree = {
      ...own,
      ...venv('/a'),
      ...venv('/b'),
      ...venv('/c'),
      ...venv('/d'),
      ...installation('/usr', '3.10'),
    };
    const settings = { '/p/pyrightconfig.json': '{"venvPath": "..", "venv": "b"}' };
    const chosen = (files: Record<string, string>, python?: string, pythonPath?: string) => {
      const { workspace, project } = open(files, { python, host: { variables: { VIRTUAL_ENV: '/d' } } });
      workspace.setEditorSettings({ pythonPath });
      return project().environment?.prefix;
    };
    expect(chosen({ ...tree, ...settings }, '/a/bin/python', '/c')).toBe('/a');
    expect(chosen({ ...tree, ...settings }, undefined, '/c')).toBe('/b');
    expect(chosen(tree, undefined, '/c/bin/python')).toBe('/c');
    expect(chosen(tree)).toBe('/d');
    expect(prefixOf(tree, { PATH: '/usr/bin' })).toBe('/p/.venv');
    expect(prefixOf(installation('/usr', '3.10'), { PATH: '.:/none:/usr/bin' })).toBe('/usr');
    expect(prefixOf({})).toBeUndefined();
  });

  test("the project's own beats conda's base, but not an activated one", () => {
    expect(prefixOf({ ...own, ...base }, { CONDA_PREFIX: '/conda' })).toBe('/p/.venv');
    expect(prefixOf(base, { CONDA_PREFIX: '/conda' })).toBe('/conda');
    const work = conda('/conda/envs/work', '3.13');
    expect(prefixOf({ ...own, ...base, ...work }, { CONDA_PREFIX: '/conda/envs/work' })).toBe('/conda/envs/work');
    const named = { ...base, ...work, '/p/environment.yml': 'name: "work"\r\n' };
    expect(prefixOf(named, { CONDA_PREFIX: '/conda' })).toBe('/conda/envs/work');
  });

  test('a folder called env that is none is passed over', () => {
    expect(prefixOf({ '/p/env/__init__.py': '', '/p/.env': 'A=1', ...conda('/p/.conda', '3.13') })).toBe('/p/.conda');
  });

  test("Poetry's is found by its name", () => {
    const stem = `/h/.cache/pypoetry/virtualenvs/my-app-${digest('/p').slice(0, 8)}`;
    const tree = {
      '/p/pyproject.toml': '[tool.poetry]\nname = "My_App"',
      ...venv(`${stem}-py3.9`, '3.9'),
      ...venv(`${stem}-py3.12`),
    };
    expect(prefixOf(tree, { HOME: '/h' })).toBe(`${stem}-py3.12`);
    const choice = { '/h/.cache/pypoetry/virtualenvs/envs.toml': `[${stem.split('/').at(-1)}]\nminor = "3.9"` };
    expect(prefixOf({ ...tree, ...choice }, { HOME: '/h' })).toBe(`${stem}-py3.9`);
  });

  test("a workspace folder shares its repository's environment, and no other", () => {
    const inner = (tree: Record<string, string>) =>
      open(tree, { folders: ['/r/app'] }).project('/r/app').environment?.prefix;
    expect(inner({ ...venv('/r/.venv'), '/r/.git/': '', '/r/app/': '' })).toBe('/r/.venv');
    expect(inner({ ...venv('/r/.venv'), '/r/app/.git/': '' })).toBeUndefined();
  });

  test("pyenv's shims are seen through", () => {
    const tree = {
      '/e/shims/python3': '',
      '/e/version': '3.11.7\n',
      ...installation('/e/versions/3.11.7', '3.11'),
      ...installation('/e/versions/3.12.9', '3.12'),
      ...installation('/e/versions/3.12.10', '3.12'),
    };
    expect(prefixOf(tree, { PATH: '/e/shims' })).toBe('/e/versions/3.11.7');
    expect(prefixOf({ ...tree, '/p/.python-version': '3.12\n' }, { PATH: '/e/shims' })).toBe('/e/versions/3.12.10');
  });

  test('a named Python that is not there is reported, and the search goes on', () => {
    const { project, problems } = open(own, { python: '/gone/bin/python' });
    expect(problems()).toEqual(['--python: /gone/bin/python does not exist']);
    expect(project().environment?.prefix).toBe('/p/.venv');
  });
});

describe('reading an environment', () => {
  test('system packages are seen only when it says so', () => {
    const sitesOf = (config: string) =>
      open({
        ...venv('/p/.venv', '3.12', config),
        ...installation('/usr', '3.12'),
        '/usr/lib/python3/dist-packages/': '',
      }).project().environment?.sitePackages;
    expect(sitesOf('include-system-site-packages = false')).toHaveLength(1);
    expect(sitesOf('include-system-site-packages = true')?.slice(1)).toEqual([
      '/usr/lib/python3/dist-packages',
      '/usr/lib/python3.12/site-packages',
    ]);
  });

  test("uv's version_info, and a free-threaded layout", () => {
    const { environment } = open({
      '/p/.venv/pyvenv.cfg': 'version_info = 3.14.0\n',
      '/p/.venv/lib/python3.14t/site-packages/': '',
    }).project();
    expect(environment).toMatchObject({ version: 314, sitePackages: ['/p/.venv/lib/python3.14t/site-packages'] });
  });

  test('Windows: drive letters, Scripts and a file system that ignores case', () => {
    const tree = {
      'C:/Work/App/.venv/pyvenv.cfg': 'home = C:\\Python313\r\nversion = 3.13.1\r\n',
      'C:/Work/App/.venv/Lib/site-packages/k.pth': 'd:\\shared\r\n',
      ...empty([
        'C:/Work/App/.venv/Scripts/python.exe',
        'C:/Work/App/.venv/Lib/site-packages/lib.py',
        'C:/Work/App/Main.py',
        'C:/Python313/Lib/os.py',
        'D:/Shared/s.py',
      ]),
    };
    const { workspace, project, resolve } = open(tree, {
      folders: ['c:\\work\\app'],
      isCaseSensitive: false,
      host: { platform: 'win32' },
    });
    workspace.setEditorSettings({ pythonPath: '.venv\\Scripts\\python' });
    const main = 'c:\\WORK\\app\\main.py';
    expect(workspace.canonicalPath(main)).toBe('C:/Work/App/Main.py');
    expect(project(main)).toMatchObject({
      root: 'C:/Work/App',
      target: { version: 313, platform: 'win32' },
      problems: [],
    });
    expect(project(main).environment?.library).toEqual(['C:/Python313/Lib']);
    expect(resolve('lib', main)).toBe('C:/Work/App/.venv/Lib/site-packages/lib.py');
    expect(resolve('s', main)).toBe('D:/Shared/s.py');
    expect(resolve('main', main)).toBeUndefined();
  });

  test('macOS: a name is the same however its accents are composed', () => {
    const { workspace } = open(['/p/cafe\u0301/a.py'], { isCaseSensitive: false });
    expect(workspace.canonicalPath('/p/Caf\u00e9/a.py')).toBe('/p/cafe\u0301/a.py');
  });

  test('Windows: an installation on PATH, past the app store', () => {
    const tree = [
      'C:/Apps/WindowsApps/python.exe',
      'C:/Py/python.exe',
      'C:/Py/python312.dll',
      'C:/Py/python3.dll',
      'C:/Py/Lib/os.py',
      'C:/Py/Lib/site-packages/',
    ];
    const variables = { Path: 'C:\\Apps\\WindowsApps;C:\\Py\\' };
    const { environment } = open(tree, {
      folders: ['C:/p'],
      isCaseSensitive: false,
      host: { platform: 'win32', variables },
    }).project('C:/p');
    expect(environment).toMatchObject({ version: 312, sitePackages: ['C:/Py/Lib/site-packages'] });
  });
});

describe('starting an interpreter', () => {
  function started(tree: Record<string, string>, pythonPath?: string, PATH = '') {
    const probeInterpreter = vi.fn(() => ({ version: 313, prefix: '/real', library: [], sitePackages: [] }));
    const { workspace, project } = open(tree, { host: { probeInterpreter, variables: { PATH } } });
    workspace.setEditorSettings({ pythonPath });
    project();
    return probeInterpreter.mock.calls.length > 0;
  }

  test('happens only when files do not suffice', () => {
    expect(started({ '/opt/wrapper': '' }, '/opt/wrapper')).toBe(true);
    expect(started({ '/opt/python3': '' }, undefined, '/opt')).toBe(true);
    expect(started(venv('/v'), '/v/bin/python')).toBe(false);
    expect(started(installation('/usr', '3.12'), undefined, '/usr/bin')).toBe(false);
  });

  test('never for one that the workspace supplies', () => {
    expect(started({ '/p/python': '' }, './python')).toBe(false);
    expect(started({ '/p/bin/python3': '' }, undefined, '/p/bin')).toBe(false);
    for (const key of ['python.pythonPath', 'typewell.python']) {
      const files = { '/opt/wrapper': '', '/p/.vscode/settings.json': `{"${key}": "/opt/wrapper"}` };
      expect(started(files, '/opt/wrapper')).toBe(false);
    }
    expect(started({ '/opt/wrapper': '', '/p/pyrightconfig.json': '{"venvPath": "/opt", "venv": "wrapper"}' })).toBe(
      false,
    );
  });
});

describe('the version', () => {
  const versionOf = (tree: Record<string, string>, requires?: string) => {
    const manifest = requires ? { '/p/pyproject.toml': `[project]\nrequires-python = "${requires}"` } : {};
    return open({ ...tree, ...manifest }, { host: { variables: { PATH: '/usr/bin' } } }).project().target.version;
  };

  test("is the environment's, unless that is a default which the project rules out", () => {
    expect(versionOf(venv('/p/.venv', '3.11'), '>=3.9')).toBe(311);
    expect(versionOf(installation('/usr', '3.11'), '>=3.9')).toBe(311);
    expect(versionOf(installation('/usr', '3.11'), '>=3.13')).toBe(313);
    expect(versionOf({ ...installation('/usr', '3.11'), '/p/.python-version': '3.12\n' })).toBe(312);
    expect(versionOf(installation('/usr', '3.11'))).toBe(311);
    expect(versionOf(venv('/p/.venv', '3.6'))).toBe(308);
  });

  test.each([
    ['>=3.10', 310],
    ['<4, >= 3.9.2, !=3.11.*', 309],
    ['~=3.11', 311],
    ['==3.12.*', 312],
    ['^3.10 || ^3.9', 309],
    ['>=2.7', 315],
    [undefined, 315],
  ])('with no environment and requires-python %s is %i', (requires, version) => {
    expect(versionOf({}, requires)).toBe(version);
  });
});
