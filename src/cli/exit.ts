// How commands end.

export const ExitStatus = {
  success: 0,
  /** The command ran, and found fault with what it was given. */
  findings: 1,
  couldNotRun: 2,
  /** What a shell reports for a process that Ctrl-C ended. */
  interrupted: 130,
} as const;

/** A mistake that the user can mend. Its message is printed as one line, with no stack, and the status is 2. */
export class UsageError extends Error {}
