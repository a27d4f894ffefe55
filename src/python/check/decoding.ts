/** The error of a file that Python would refuse to decode. It follows from the bytes, which the engine never sees. */
import type { FileCache } from '../modules/files/file-cache.js';
import type { Module } from '../program/module.js';
import type { Diagnostic } from './diagnostics.js';

export function decodingErrorsOf(files: FileCache, { path }: Module): Diagnostic[] {
  const message = files.encodingFaultOf(path);
  return message ? [{ start: 0, end: 0, severity: 'error', rule: undefined, message, tag: undefined }] : [];
}
