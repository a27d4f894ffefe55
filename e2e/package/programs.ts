// The programs that `.ci/programs.sh` installs and keeps off PATH.
import { join } from 'node:path';

export function program(path: string): string {
  if (!process.env.TYPEWELL_PROGRAMS) throw new Error('This test needs `source .ci/programs.sh`.');
  return join(process.env.TYPEWELL_PROGRAMS, path);
}
