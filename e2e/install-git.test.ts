// The package installed from a git URL, which npm builds in a clone of its own.
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll } from 'vitest';
import { Installation, testCommandsOf } from './package/installation.js';
import { commitWorkingTree } from './package/repository.js';

const installation = new Installation();
beforeAll(async () => installation.install(`git+${pathToFileURL(await commitWorkingTree())}`));
afterAll(() => installation.remove());

testCommandsOf(installation);
