/** The one kind of error that the library throws. */

export type TypewellErrorCode =
  | 'invalidArgument'
  | 'unreadableFile'
  | 'nameNotFound'
  /** The edit would break the program, or cannot be made. The message says why. */
  | 'refused'
  /** A type from before the project's last change was passed back to it. */
  | 'staleType'
  /** A fault in Typewell. The project can still be used. */
  | 'internal';

export class TypewellError extends Error {
  override readonly name = 'TypewellError';
  /** For `nameNotFound`, the nearest names that exist. */
  readonly suggestions: readonly string[];

  constructor(
    readonly code: TypewellErrorCode,
    message: string,
    details: { readonly suggestions?: readonly string[]; readonly cause?: unknown } = {},
  ) {
    super(message, details);
    this.suggestions = details.suggestions ?? [];
  }
}
