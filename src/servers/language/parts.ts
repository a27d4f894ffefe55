// Work over the length of a document, done a part at a time so that a hover need not wait for all of it.
import type { Range } from 'vscode-languageserver-protocol';
import type { File } from '../../python/ide/file.js';
import type { Span } from '../../python/syntax/tree.js';
import { ErrorCode, ResponseError } from '../../runtime/transport/errors.js';
import { spanOf } from '../ranges.js';
import type { Token } from '../scheduler.js';
import type { Service } from './service.js';

const PART_LENGTH = 8000;

/** `work` must give what starts within a part, so that nothing is given twice. */
export async function inParts<Result>(
  service: Service,
  token: Token,
  uri: string,
  range: Range | undefined,
  work: (file: File, part: Span) => Result[],
): Promise<Result[]> {
  const version = service.versionOf(uri);
  const whole = await service.inDocument(token, uri, ({ module }) =>
    range ? spanOf(module, range) : module.file.module,
  );
  const results: Result[][] = [];
  for (let start = whole.start; start < whole.end; start += PART_LENGTH) {
    checkVersion(service, uri, version);
    const part = { start, end: Math.min(start + PART_LENGTH, whole.end) };
    results.push(await service.inDocument(token, uri, (file) => work(file, part)));
  }
  return results.flat();
}

/** For after a wait: positions mean nothing in another version of the document. */
export function checkVersion(service: Service, uri: string, version: number | undefined): void {
  if (service.versionOf(uri) !== version)
    throw new ResponseError(ErrorCode.ContentModified, 'The document changed before the request was answered');
}
