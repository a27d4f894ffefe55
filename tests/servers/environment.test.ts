import { expect, test } from 'vitest';
import { editorForTest, uriOf } from './editor.js';

const environment = (name, version) => ({
  [`${name}/pyvenv.cfg`]: `version = ${version}.0`,
  [`${name}/lib/python${version}/site-packages/a.py`]: '',
});

test("a document's environment follows the editor's settings", async () => {
  const files = { 'main.py': '', ...environment('.venv', '3.11'), ...environment('other', '3.13') };
  const { client } = await editorForTest({ files });
  const ask = () => client.request('typewell/getEnvironment', { uri: uriOf('main.py') });
  expect(await ask()).toMatchObject({ pythonVersion: '3.11', environment: { prefix: '/project/.venv' }, problems: [] });
  client.notify('workspace/didChangeConfiguration', { settings: { python: { pythonPath: './other' } } });
  expect(await ask()).toMatchObject({ pythonVersion: '3.13', environment: { prefix: '/project/other' } });
  await expect(client.request('typewell/getEnvironment', {})).rejects.toThrow('"uri" must be a string');
});
