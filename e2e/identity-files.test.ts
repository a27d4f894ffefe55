// The config file under real processes that compete and die.
import { readdirSync, readFileSync, rmSync, watch } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { createMachine, profileUpdate, startEditor } from './identity/editor.js';

test('two processes updating at once lose nothing', async () => {
  const machine = await createMachine('# mine\n');
  const editors = await Promise.all([startEditor(machine), startEditor(machine)]);
  const names = Array.from({ length: 60 }, (_, index) => `p${index}`);
  const update = (name) => profileUpdate(name, { aws_access_key_id: `key-of-${name}` });
  await Promise.all(names.map((name, index) => editors[index % 2].request('updateProfile', update(name))));

  const config = readFileSync(machine.configFile, 'utf8');
  const credentials = readFileSync(`${dirname(machine.configFile)}/credentials`, 'utf8');
  expect(config).toMatch(/^# mine\n/);
  for (const name of names) {
    expect(config).toContain(`[profile ${name}]\nsso_session = work\n`);
    expect(credentials).toContain(`[${name}]\naws_access_key_id = key-of-${name}\n`);
  }
});

test('a process killed during a write leaves the old file or the new one, and the next one carries on', async () => {
  // Long enough for a write to take several system calls.
  const notes = `# ${'x'.repeat(4000)}\n`.repeat(2000);
  const machine = await createMachine(notes);
  const directory = dirname(machine.configFile);
  const first = await startEditor(machine);
  await first.request('updateProfile', profileUpdate('dev', { region: 'start' }));

  for (const [round, trigger] of [/^\.config~\./, /^\.config\./, /^config$/, /^\.config\./].entries()) {
    // Spares each round the wait for an abandoned lock; the last one is left in place.
    rmSync(`${machine.configFile}.lock`, { recursive: true, force: true });
    const before = readFileSync(machine.configFile, 'utf8');
    const editor = await startEditor(machine);
    const watcher = watch(directory, (_, name) => trigger.test(name) && editor.kill());
    editor.request('updateProfile', profileUpdate('dev', { region: `round${round}` })).catch(() => {});
    await editor.exited;
    watcher.close();
    const after = readFileSync(machine.configFile, 'utf8');
    expect(after === before || after === before.replace(/(?<=\nregion = )\w+/, `round${round}`)).toBe(true);
  }

  await first.request('updateProfile', profileUpdate('dev', { region: 'end' }));
  expect((await first.request('listProfiles', {})).profiles[0].settings.region).toBe('end');
  expect(readdirSync(directory).sort()).toEqual(['config', 'config~']);
});
