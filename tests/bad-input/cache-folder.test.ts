// The user's cache holds code and results that are trusted, so only the user may have written it.
import { chmodSync, chownSync, mkdirSync, readdirSync, statSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { cacheFolderOf, readCached, writeCached } from '../../src/node/cache-folder.js';
import { folderWith } from '../cli/run.js';
import { run } from './process.js';

function cacheWith(name: string) {
  const folder = join(folderWith({}), 'typewell');
  expect(writeCached(name, [Buffer.from('kept')], folder)).toBe(true);
  expect(String(readCached(name, folder))).toBe('kept');
  return folder;
}

describe.skipIf(process.platform === 'win32')('the cache folder', () => {
  test('is never found from a relative path', () => {
    expect(cacheFolderOf({ XDG_CACHE_HOME: '/var/c', HOME: '/home/a' })).toBe('/var/c/typewell');
    expect(cacheFolderOf({ XDG_CACHE_HOME: 'here', HOME: '/home/a' })).toBe('/home/a/.cache/typewell');
    expect(cacheFolderOf({ XDG_CACHE_HOME: '', HOME: '.' })).toBeUndefined();
  });

  test.each([0o666, 0o620, 0o602])('gives no file of mode %o, and replaces it', (mode) => {
    const folder = cacheWith('a');
    chmodSync(join(folder, 'a'), mode);
    expect(readCached('a', folder)).toBeUndefined();
    writeCached('a', [Buffer.from('new')], folder);
    expect([String(readCached('a', folder)), statSync(join(folder, 'a')).mode & 0o777]).toEqual(['new', 0o600]);
  });

  test.runIf(process.geteuid?.() === 0).each(['a', '.'])('gives nothing if another user owns "%s"', (name) => {
    const folder = cacheWith('a');
    chownSync(join(folder, name), 65534, 65534);
    expect(readCached('a', folder)).toBeUndefined();
  });

  test('is neither read nor written while others may write in it', () => {
    const folder = cacheWith('a');
    chmodSync(folder, 0o777);
    expect([readCached('a', folder), writeCached('b', [Buffer.from('')], folder)]).toEqual([undefined, false]);
  });

  test('follows no link', () => {
    const folder = cacheWith('a');
    symlinkSync('a', join(folder, 'b'));
    expect(readCached('b', folder)).toBeUndefined();
  });

  test('keeps nothing of a write that fails', () => {
    const folder = cacheWith('a');
    mkdirSync(join(folder, 'b'));
    expect([writeCached('b', [Buffer.from('text')], folder), readdirSync(folder)]).toEqual([false, ['a', 'b']]);
  });

  test('is cleared of old files, and of the drafts of killed processes', () => {
    const hoursOld = { 'old.cache': 31 * 24, 'young.cache': 29 * 24, 'killed.draft': 2, 'busy.draft': 0 };
    const folder = folderWith(Object.fromEntries(Object.keys(hoursOld).map((name) => [name, ''])));
    for (const [name, hours] of Object.entries(hoursOld))
      utimesSync(join(folder, name), 0, Date.now() / 1000 - hours * 3600);
    writeCached('new', [Buffer.from('')], folder);
    expect(readdirSync(folder)).toEqual(['busy.draft', 'new', 'young.cache']);
  });

  test('holds no part of the compiled code when the disk fills up', async () => {
    const home = folderWith({ 'a.py': '' });
    const prelude = `
      process.cpuUsage = () => ({ user: Infinity });
      fs.writevSync = (file, [part]) => {
        fs.writeSync(file, part.slice(0, 10));
        throw new Error('ENOSPC');
      };`;
    expect((await run(home, ['types', 'a.py'], { prelude })).status).toBe(0);
    expect(readdirSync(join(home, '.cache/typewell'))).toEqual([]);
  });
});
