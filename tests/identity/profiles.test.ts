import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { describe, expect, test } from 'vitest';
import { writeSetting } from '../../src/servers/identity/profiles/shared-config.js';
import { editSharedConfig } from '../../src/servers/identity/profiles/store.js';
import { CONFIG, failure, startIdentity } from './harness.js';

function update(settings = {}, sessionSettings = {}, { name = 'dev', session = 'work', options = {} } = {}) {
  return {
    profile: { kinds: ['SsoTokenProfile'], name, settings: { sso_session: session, ...settings } },
    ssoSession: { name: session, settings: sessionSettings },
    options,
  };
}

const NEW_SESSION = {
  sso_start_url: 'https://new.example/start',
  sso_region: 'r',
  sso_registration_scopes: ['b', 'a'],
};
const modeOf = (path: string) => statSync(path).mode & 0o777;
const onPosix = test.skipIf(process.platform === 'win32');

describe('listProfiles', () => {
  test('merges both files, and shows no secret', async () => {
    const { request } = await startIdentity({
      config: `${CONFIG}[default]\noutput = json\n[sso-session half]\nsso_region = r\n[services s]\n`,
      credentials: '[dev]\nregion = override\naws_secret_access_key = secret\n[keys]\naws_access_key_id = id\n',
    });
    expect(await request('listProfiles', {})).toEqual({
      profiles: [
        { kinds: ['SsoTokenProfile'], name: 'dev', settings: { sso_session: 'work', region: 'override' } },
        { kinds: ['Unknown'], name: 'default', settings: {} },
        { kinds: ['Unknown'], name: 'keys', settings: {} },
      ],
      ssoSessions: [
        {
          name: 'work',
          settings: {
            sso_start_url: 'https://example.awsapps.com/start',
            sso_region: 'eu-west-1',
            sso_registration_scopes: ['a:b', 'sso:account:access'],
          },
        },
      ],
    });
  });

  test('gives each kind of IAM profile, and neither a command nor an external id', async () => {
    const { request } = await startIdentity({
      config: `[profile role]\nrole_arn = arn\nsource_profile = keys\nmfa_serial = mfa\nexternal_id = hush
[profile named]\nrole_arn = arn\ncredential_source = Environment\n[profile process]\ncredential_process = get --key hush`,
      credentials: '[keys]\naws_access_key_id = hush\naws_secret_access_key = hush\n',
    });
    expect((await request('listProfiles', {})).profiles.map(({ kinds, settings }) => [kinds, settings])).toEqual([
      [['IamSourceProfileProfile'], { role_arn: 'arn', source_profile: 'keys', mfa_serial: 'mfa' }],
      [['IamCredentialSourceProfile'], { role_arn: 'arn', credential_source: 'Environment' }],
      [['IamCredentialProcessProfile'], {}],
      [['IamCredentialsProfile'], {}],
    ]);
  });

  test('follows AWS_CONFIG_FILE, and rereads it', async () => {
    const { request, path } = await startIdentity({ config: CONFIG }, { env: { AWS_CONFIG_FILE: '~/.aws/other' } });
    expect(await request('listProfiles', {})).toEqual({ profiles: [], ssoSessions: [] });
    writeFileSync(path('other'), '[profile late]');
    expect(await request('listProfiles', {})).toMatchObject({ profiles: [{ name: 'late' }] });
  });
});

describe('updateProfile', () => {
  onPosix('creates private files, with secrets in the credentials file', async () => {
    const { request, path, read } = await startIdentity({});
    await request('updateProfile', update({ aws_access_key_id: 'id' }, NEW_SESSION, { name: 'my dev' }));
    expect(read('config')).toBe(
      '[profile "my dev"]\nsso_session = work\n\n[sso-session work]\n' +
        'sso_start_url = https://new.example/start\nsso_region = r\nsso_registration_scopes = a,b\n',
    );
    expect(read('credentials')).toBe('[my dev]\naws_access_key_id = id\n');
    expect(['', 'config', 'credentials'].map(path).map(modeOf)).toEqual([0o700, 0o600, 0o600]);
  });

  test.each([
    ['UTF-8', (text: string) => Buffer.from(text)],
    ['a BOM and CRLF', (text: string) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`)],
    ['UTF-16', (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
    ['Latin-1', (text: string) => Buffer.from(text, 'latin1')],
  ])('changes only what was asked in a file saved as %s', async (_, save) => {
    const file = (middle: string) =>
      save(`# café\n${CONFIG}[profile x] ; mine\ns3 =\n  region = nested\n${middle}\n# end`);
    const before = file('region=old # near\nsso_role_name = gone\nsso_account_id = 007\n');
    const { request, path } = await startIdentity({ config: before });
    await request('updateProfile', update({ region: 'new', sso_role_name: null }, {}, { name: 'x' }));
    expect(readFileSync(path('config'))).toEqual(file('region=new # near\nsso_account_id = 007\nsso_session = work\n'));
    expect(readFileSync(path('config~'))).toEqual(before);
    expect(readdirSync(path('')).sort()).toEqual(['config', 'config~']);
  });

  test('saves keys and a role, which need no session but all of their own settings', async () => {
    const { request, read } = await startIdentity({});
    const save = (kind, name, settings) => request('updateProfile', { profile: { kinds: [kind], name, settings } });
    await expect(save('IamCredentialsProfile', 'keys', { aws_access_key_id: 'id' })).rejects.toMatchObject(
      failure('E_INVALID_PROFILE', 'needs the setting aws_secret_access_key'),
    );
    await save('IamCredentialsProfile', 'keys', { aws_access_key_id: 'id', aws_secret_access_key: 'old' });
    await save('IamCredentialsProfile', 'keys', { aws_secret_access_key: 'new' });
    await save('IamSourceProfileProfile', 'role', { sso_session: '', role_arn: 'arn', source_profile: 'keys' });
    expect(read('credentials')).toBe('[keys]\naws_access_key_id = id\naws_secret_access_key = new\n');
    expect(read('config')).toBe('[profile role]\nrole_arn = arn\nsource_profile = keys\n');
  });

  onPosix('keeps the mode and a symbolic link', async () => {
    const { request, path, read } = await startIdentity({ real: CONFIG });
    chmodSync(path('real'), 0o640);
    symlinkSync('real', path('config'));
    await request('updateProfile', update({ region: 'new' }));
    expect(read('real')).toContain('region = new');
    expect(lstatSync(path('config')).isSymbolicLink()).toBe(true);
    expect([modeOf(path('real')), modeOf(path('real~'))]).toEqual([0o640, 0o640]);
  });

  test('edits a setting in the file that has it, and moves a new secret out of the config file', async () => {
    const { request, read } = await startIdentity({
      config: `${CONFIG}[profile x]\nsso_session = work\naws_session_token = old\n`,
      credentials: '[x]\nregion = old\n',
    });
    await request('updateProfile', update({ region: 'new', aws_session_token: 'new' }, {}, { name: 'x' }));
    expect(read('config')).toBe(`${CONFIG}[profile x]\nsso_session = work\n`);
    expect(read('credentials')).toBe('[x]\nregion = new\naws_session_token = new\n');
  });

  test('a shared session may be repeated, but changed only on request', async () => {
    const { request, read } = await startIdentity({ config: CONFIG });
    const same = { sso_region: 'eu-west-1', sso_registration_scopes: ['a:b', 'sso:account:access'] };
    await request('updateProfile', update({}, same, { name: 'x' }));
    expect(read('config')).toBe(`${CONFIG}\n[profile x]\nsso_session = work\n`);
    await expect(request('updateProfile', update({}, { sso_region: 'r' }))).rejects.toMatchObject(
      failure('E_CANNOT_OVERWRITE_SSO_SESSION', '"x"'),
    );
    await request('updateProfile', update({}, { sso_region: 'r' }, { options: { updateSharedSsoSession: true } }));
    expect(read('config')).toContain('sso_region = r\n');
  });

  test.each([
    ['E_INVALID_PROFILE', {}],
    ['E_INVALID_PROFILE', { ...update(), profile: { ...update().profile, kinds: ['Unknown'] } }],
    ['E_INVALID_PROFILE', update({ sso_session: 'another' })],
    ['E_INVALID_PROFILE', update({ region: 'r\n[default]' })],
    ['E_INVALID_PROFILE', update({ region: 'r\u2028x = y' })],
    ['E_INVALID_PROFILE', update({ region: 'r # cut' })],
    ['E_INVALID_PROFILE', update({ region: { nested: 1 } })],
    ['E_INVALID_PROFILE', update({ '[x]': 'y' })],
    ['E_INVALID_PROFILE', update({}, {}, { name: 'a] [b' })],
    ['E_INVALID_SSO_SESSION', { profile: update().profile }],
    ['E_INVALID_SSO_SESSION', update({}, { sso_region: null })],
    ['E_INVALID_SSO_SESSION', update({}, { sso_registration_scopes: ['a\nb'] })],
    ['E_INVALID_SSO_SESSION', update({}, NEW_SESSION, { session: '__RESERVED__AwsBuilderId' })],
    ['E_CANNOT_CREATE_PROFILE', update({}, {}, { name: 'x', options: { createNonexistentProfile: false } })],
    [
      'E_CANNOT_CREATE_SSO_SESSION',
      update({}, NEW_SESSION, { session: 'x', options: { createNonexistentSsoSession: false } }),
    ],
  ])('refuses with %s (case %#)', async (code, params) => {
    const { request, read } = await startIdentity({ config: CONFIG });
    await expect(request('updateProfile', params)).rejects.toMatchObject(failure(code));
    expect(read('config')).toBe(CONFIG);
  });

  test('names a line that it cannot understand, without quoting it, and writes nothing', async () => {
    const { request, path, read } = await startIdentity({ config: CONFIG, credentials: '[dev]\n\nSECRET\n' });
    const error = await request('updateProfile', update({ region: 'new' })).catch((error) => error);
    expect(error).toMatchObject(failure('E_CANNOT_READ_SHARED_CONFIG', `${path('credentials')}: line 3`));
    expect(error.message).not.toContain('SECRET');
    expect([read('config'), existsSync(path('config~'))]).toEqual([CONFIG, false]);
  });

  test('leaves the file alone if it cannot be backed up', async () => {
    const { request, path, read } = await startIdentity({ config: CONFIG });
    mkdirSync(path('config~'));
    await expect(request('updateProfile', update({ region: 'new' }))).rejects.toMatchObject(
      failure('E_CANNOT_WRITE_SHARED_CONFIG', 'config'),
    );
    expect([read('config'), readdirSync(path('')).sort()]).toEqual([CONFIG, ['config', 'config~']]);
  });

  test('applies updates in the order sent', async () => {
    const { request, read } = await startIdentity({ config: CONFIG });
    await Promise.all(['a', 'b', 'c'].map((region) => request('updateProfile', update({ region }))));
    expect(read('config')).toContain('\nregion = c\n');
  });

  test('starts again when an editor saves the file meanwhile', async () => {
    const { home, path, read } = await startIdentity({ config: '[default]\n' });
    await editSharedConfig({ home, variable: () => undefined }, (shared) => {
      writeFileSync(path('config'), '[default]\nby = hand\n');
      writeSetting(shared, 'profile', 'default', 'region', 'r');
    });
    expect(read('config')).toBe('[default]\nby = hand\nregion = r\n');
  });
});
