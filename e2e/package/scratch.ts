// Vitest's global set-up: a folder that all test files share, for as long as the run lasts.
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestProject } from 'vitest/node';

export default function setUp(project: TestProject) {
  const folder = mkdtempSync(join(tmpdir(), 'typewell-e2e-'));
  if (process.env.TYPEWELL_RELEASE) cpSync(process.env.TYPEWELL_RELEASE, folder, { recursive: true });
  project.provide('scratch', folder);
  return () => rmSync(folder, { recursive: true, force: true });
}
