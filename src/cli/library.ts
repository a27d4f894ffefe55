// `typewell --library`: the library's `Project` for the Python package, as a line of JSON for each call and each reply.
// A method is called by its name, so a new one needs nothing here. The two ends ship together, and the format is theirs alone.
import { createInterface } from 'node:readline';
import { sourceText } from '../api/arguments.js';
import { openProject, type Project, type ProjectOptions, TypewellError } from '../api/index.js';
import { LibraryValues } from './library-values.js';

interface Call {
  /** `open` comes first, with the options of `openProject`. */
  readonly method: 'open' | keyof Project | 'docstringOf';
  readonly args: readonly unknown[];
  /** The caller has dropped all the types that it was sent. */
  readonly forget: boolean;
}

export function serveLibrary(): void {
  let project: Project;
  let values: LibraryValues;

  function resultOf({ method, args, forget }: Call): unknown {
    if (method === 'open') project = openProject(args[0] as ProjectOptions);
    if (method === 'open' || forget) values = new LibraryValues(project);
    if (method === 'open') return project.root;
    if (method === 'docstringOf') return values.typeOf(args[0]).docstring;
    return Reflect.apply(project[method] as () => unknown, project, values.decodeArguments(args));
  }

  /** Any other failure ends the process, since the two ends may no longer agree on the numbers of types. */
  function replyTo(call: Call): object {
    let result: unknown;
    try {
      result = resultOf(call);
    } catch (error) {
      if (!(error instanceof TypewellError)) throw error;
      return { error: { code: error.code, message: error.message, suggestions: error.suggestions } };
    }
    if (call.method !== 'checkSnippet') return values.encodeReply(result);
    // Its locations point into a text that the project does not keep.
    return new LibraryValues({ textOf: () => sourceText('the code', call.args[0]) }).encodeReply(result);
  }

  // The caller may have gone while its question was being answered.
  process.stdout.on('error', () => process.exit());
  createInterface(process.stdin).on('line', (line) => {
    // An empty line is the end too, for a caller whose forks hold the pipe open.
    if (!line) process.exit();
    process.stdout.write(`${JSON.stringify(replyTo(JSON.parse(line)))}\n`);
  });
}
