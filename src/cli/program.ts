// The commands and their flags. Each command's code is loaded only when it runs, and gives the exit status.
import { Argument, Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import { ExitStatus } from './exit.js';
import { printableLines } from './terminal.js';
import { VERSION } from './version.js';

const SERVING_HELP = `
Serving (LSP and TSP on one connection):
  typewell --stdio           on standard input and output; also "typewell lsp" and "typewell tsp"
  typewell --node-ipc | --pipe NAME | --socket PORT
  --with NAME                also start an optional server: identity or chat
  --trace FILE               record each message; with --trace-payloads, its content too

Exit status: 0 on success, 1 when a command finds faults, 2 when it could not run.`;

const NO_CACHE_OPTION = ['--no-cache', 'neither read nor write what earlier checks found'] as const;
const CACHE_OPTION = ['--cache-dir <folder>', 'where to keep that, in place of XDG_CACHE_HOME'] as const;
const WRITE_OPTION = ['--write', 'change the files, in place of printing a diff'] as const;
const PYTHON_OPTION = ['--python <path>', 'the interpreter or environment whose packages to use'] as const;

export async function runProgram(argv: readonly string[]): Promise<void> {
  // Like `head`, a reader may stop listening once it has seen enough.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') process.stderr.write(`typewell: cannot write the output: ${error.message}\n`);
    process.exit(error.code === 'EPIPE' ? process.exitCode : ExitStatus.couldNotRun);
  });
  // With nowhere to complain, the status must still be right.
  process.stderr.on('error', () => {});
  // Left to itself, Node first takes the whole heap apart.
  process.once('beforeExit', () => process.exit());
  try {
    await createProgram().parseAsync(argv, { from: 'user' });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    process.exitCode = error.exitCode === 0 ? ExitStatus.success : ExitStatus.couldNotRun;
  }
}

export function createProgram(): Command {
  const program = new Command('typewell')
    .description('The type of any Python expression.')
    .version(VERSION, '-v, --version', 'print the version')
    .helpOption('-h, --help', 'print this help')
    .helpCommand(false)
    .enablePositionalOptions()
    .configureOutput({ outputError: (text, write) => write(printableLines(text.replace(/^error:/, 'typewell:'))) })
    .addHelpText('after', SERVING_HELP)
    .exitOverride();

  program
    .command('check')
    .description('report the errors in a project, or in some files and folders')
    .argument(
      '[paths...]',
      'by default, what the settings of the working folder include; "-" reads paths from standard input',
    )
    .optionsGroup('Settings:')
    .option(...PYTHON_OPTION)
    .addOption(new Option('--pythonpath <path>', 'the same as --python').conflicts('python'))
    .option('-p, --project <path>', 'a settings file, or its folder, to use in place of all others')
    .option('--pythonversion <version>', 'such as 3.12')
    .option('--pythonplatform <platform>', 'Linux, Darwin, Windows, iOS, Android or All')
    .option('-v, --venvpath <folder>', 'the folder that holds the "venv" of the settings')
    .option('-t, --typeshedpath <folder>', 'a copy of typeshed to use')
    .option('--strict', 'check in strict mode')
    .option('--rule <name=level>', "a rule's severity: error, warning, information or none", ruleLevels)
    .option('--exclude <pattern>', 'leave this out too', (pattern, earlier: string[] = []) => [...earlier, pattern])
    .option('--skipunannotated', 'leave out functions that have no annotation')
    .optionsGroup('Output:')
    .addOption(
      new Option('--output-format <format>', 'how to print')
        .choices(['text', 'concise', 'json', 'github', 'sarif', 'gitlab', 'junit', 'pyright'])
        .default('text'),
    )
    .addOption(new Option('--json', 'the same as --output-format json').implies({ outputFormat: 'json' }))
    .addOption(new Option('--outputjson', 'the same as --output-format pyright').implies({ outputFormat: 'pyright' }))
    .addOption(new Option('--level <level>', 'show nothing that is less severe').choices(['error', 'warning']))
    .option('--warnings', 'let warnings fail the run')
    .option('--stats', 'count the findings of each rule, and give the time')
    .option('--verbose', 'list the files that were left out, and the nested projects')
    .optionsGroup('Existing errors:')
    .addOption(writing('--write-baseline', 'record all that is found, so that only new errors are reported'))
    .addOption(writing('--prune-baseline', 'remove from the baseline what has been fixed'))
    .option('--no-baseline', 'report what the baseline hides too')
    .addOption(writing('--fix', 'remove the unused imports, needless casts and needless ignores that are reported'))
    .addOption(writing('--add-ignores', 'silence each error with a comment'))
    .addOption(writing('--remove-unused-ignores', 'remove the ignore comments that silence nothing'))
    .optionsGroup('Running:')
    .version(VERSION, '--version', 'print the version')
    .option('--stdin-filename <path>', 'check standard input, as if it were this file')
    .option('-w, --watch', 'check again whenever something changes')
    .option(...NO_CACHE_OPTION)
    .option(...CACHE_OPTION)
    .option('--threads [count]', 'by default, as many as repay their start', threadCount)
    .option('--shard <i/n>', 'check only the i-th of n shares of the files', shard)
    .optionsGroup("Pyright's other work:")
    .option('--createstub <package>', 'the same as "typewell stubs PACKAGE"')
    .option(
      '--verifytypes <package>',
      'as "typewell coverage --public PACKAGE --fail-under 100", and py.typed is required',
    )
    .option('--ignoreexternal', 'with --verifytypes, excuse what is unknown because an import is not found')
    .action(async (paths, flags) => {
      const settings = { ...flags, python: flags.python ?? flags.pythonpath };
      if (flags.createstub) return finish((await import('./stubs.js')).stubs(flags.createstub, settings));
      if (flags.verifytypes) return finish((await import('./coverage.js')).verifyTypes(flags.verifytypes, settings));
      return finish((await import('./check.js')).check(paths, flags));
    });

  program
    .command('init')
    .description("add [tool.typewell] to pyproject.toml, from mypy's settings if those are in use")
    .action(async () => finish((await import('./init.js')).init()));

  program
    .command('explain')
    .description('describe a rule, with an example, or list all rules')
    .argument('[rule]', 'such as reportArgumentType')
    .action(async (rule) => finish((await import('./explain.js')).explain(rule)));

  program
    .command('types')
    .description('print a file with its inferred types, or the type at one position')
    .argument('<paths...>', 'FILE, or FILE:LINE:COLUMN, counted from 1; with --json, files and folders')
    .option(...PYTHON_OPTION)
    .option('--json', 'print the type of every expression, as a line of JSON for each file')
    .addOption(
      new Option('--why', 'give the evidence for the type at a position, or where it was lost').conflicts([
        'json',
        'observed',
      ]),
    )
    .option('--no-observed', 'leave out the types that are guessed from how the project uses a value')
    .option('--definitions', 'with --json, give the definitions behind each name and attribute')
    .option('--shard <i/n>', 'with --json, take only the i-th of n shares of the files', shard)
    .action(async (paths, flags, command: Command) => {
      if (flags.json) return finish((await import('./types-json.js')).typesAsJson(paths, flags));
      if (flags.shard || paths.length > 1) command.error('error: several paths and --shard need --json');
      if (flags.definitions) command.error('error: --definitions needs --json');
      return finish((await import('./types.js')).types(paths[0], flags));
    });

  program
    .command('show')
    .description('show the type, declaration, docstring and members of a symbol')
    .argument('<name>', 'a dotted name, such as pathlib.Path.read_text')
    .option(...PYTHON_OPTION)
    .option('--all', 'also list private members, and those of `object`')
    .option('--json', 'print JSON, with all members')
    .action(async (name, flags) => finish((await import('./show.js')).show(name, flags)));

  program
    .command('calls')
    .description('list the calls of a function, a method or a class in the project')
    .argument('<name>', 'a dotted name, such as shop.Store.save')
    .option(...PYTHON_OPTION)
    .option('--json', 'print JSON')
    .action(async (name, flags) => finish((await import('./calls.js')).calls(name, flags)));

  program
    .command('find')
    .description('list what uses, inherits from, overrides or calls a symbol, or what it overrides or calls')
    .addArgument(
      new Argument('<what>').choices(['references', 'subclasses', 'overrides', 'overridden', 'callers', 'callees']),
    )
    .argument('<name>', 'a dotted name, such as shop.Store.save')
    .option(...PYTHON_OPTION)
    .option('--json', 'print JSON')
    .action(async (what, name, flags) => finish((await import('./find.js')).find(what, name, flags)));

  program
    .command('search')
    .description("list the project's definitions by a part of their name")
    .argument('<text>', 'such as store, or store.sav')
    .option(...PYTHON_OPTION)
    .option('--json', 'print JSON')
    .action(async (text, flags) => finish((await import('./find.js')).search(text, flags)));

  program
    .command('outline')
    .description('list what a file defines, with the lines of each')
    .argument('<file>')
    .option(...PYTHON_OPTION)
    .option('--json', 'print JSON')
    .action(async (file, flags) => finish((await import('./find.js')).outline(file, flags)));

  program
    .command('index')
    .description('write a SCIP index of the project, for code search and navigation')
    .argument('[paths...]', 'by default, what the settings of the working folder include')
    .option(...PYTHON_OPTION)
    .option('-o, --output <file>', 'where to write it', 'index.scip')
    .option('--project-name <name>', "the package that the project's symbols name; by default that of pyproject.toml")
    .option('--project-version <version>', 'its version; by default that of pyproject.toml')
    .option('--observed', 'add the references that rest on observed types, which takes several times as long')
    .action(async (paths, flags) => finish((await import('./scip-index.js')).scipIndex(paths, flags)));

  program
    .command('rename')
    .description('rename a symbol or a module, in every file that uses it')
    .argument('<name>', 'a dotted name, such as shop.Store.save')
    .argument('<new>', 'its new last part, such as put')
    .option(...PYTHON_OPTION)
    .option(...WRITE_OPTION)
    .action(async (name, newName, flags) =>
      finish((await import('./edit.js')).edit(name, { kind: 'rename', newName }, flags)),
    );

  program
    .command('move')
    .description('move a definition into another module, or a module to another dotted name')
    .argument('<name>', 'a dotted name, such as shop.Store')
    .argument('<module>', 'such as shop.storage; it is made if there is none')
    .option(...PYTHON_OPTION)
    .option(...WRITE_OPTION)
    .action(async (name, module, flags) =>
      finish((await import('./edit.js')).edit(name, { kind: 'move', module }, flags)),
    );

  program
    .command('annotate')
    .description('add the annotations that the code and its uses support, and that bring no new error')
    .argument('[paths...]', 'by default, what the settings of the working folder include')
    .option(...PYTHON_OPTION)
    .option(...WRITE_OPTION)
    .action(async (paths, flags) => finish((await import('./annotate.js')).annotate(paths, flags)));

  program
    .command('stubs')
    .description('write .pyi files for a package of the project or an installed one, without importing it')
    .argument('<package>', 'a dotted name, or the path of a package or a module')
    .option('-o, --output <folder>', 'where to write them; by default the stubPath of the settings, or typings')
    .option('--overwrite', 'replace the stubs that are there already')
    .option(...PYTHON_OPTION)
    .action(async (name, flags) => finish((await import('./stubs.js')).stubs(name, flags)));

  program
    .command('coverage')
    .description('measure how much of the code has a declared, an inferred, an observed or an unknown type')
    .argument('[paths...]', 'by default, what the settings of the working folder include; with --public, packages too')
    .option('--public', 'judge the public interface, in place of all expressions')
    .option('--fail-under <percent>', 'give status 1 if the coverage is lower', percentage)
    .option('--json', 'print JSON')
    .option('--html <file>', 'also write a page with the source in colour')
    .option(...PYTHON_OPTION)
    .action(async (paths, flags) => finish((await import('./coverage.js')).coverage(paths, flags)));

  program
    .command('env')
    .description('show the root, environment, version and search paths, or where a module is looked for')
    .argument('[module]', 'a dotted name, such as os.path')
    .option(...PYTHON_OPTION)
    .option('--from <path>', 'the file or folder whose project is meant')
    .option('--json', 'print JSON')
    .action(async (module, flags) => finish((await import('./env.js')).env(module, flags)));

  program
    .command('mcp')
    .description('serve type questions to a coding agent, over MCP on standard input and output')
    .argument('[folders...]', 'the project; by default the working folder')
    .option(...PYTHON_OPTION)
    .option(...NO_CACHE_OPTION)
    .option(...CACHE_OPTION)
    .action(async (folders, flags) => (await import('./mcp.js')).mcp(folders, flags));

  program
    .command('verify')
    .description("run TSP's ten-point compatibility checklist against any type server")
    .usage('[options] -- <command...>')
    .argument('<command...>', 'the command that starts the server')
    .option('--json', 'print the verdicts as JSON')
    .option('--timeout <seconds>', 'how long to wait for any one reply', seconds, 30)
    .passThroughOptions()
    .action(async (command, flags) => finish((await import('./verify.js')).verify(command, flags)));

  program
    .command('playground')
    .description('serve an editor that shows types in the browser, on this machine only')
    .option('--port <number>', 'by default 8973, or any free one if that is taken')
    .action(async (flags) => finish((await import('./playground.js')).playground(flags)));

  program
    .command('completions')
    .description('print a script that completes commands and flags in a shell')
    .addArgument(new Argument('<shell>').choices(['bash', 'zsh', 'fish']))
    .action(async (shell) => finish((await import('./completions.js')).completions(shell, program)));

  // `main.ts` runs these itself, so only their help is reached here.
  program.command('trace').argument('<file>').description('show latency and protocol faults in a trace, or record one');
  for (const name of ['lsp', 'tsp']) {
    program
      .command(name, { hidden: true })
      .description('serve LSP and TSP on standard input and output')
      .option(...PYTHON_OPTION)
      .addHelpText('after', SERVING_HELP);
  }
  return program;
}

async function finish(status: number | Promise<number>): Promise<void> {
  const value = await status;
  process.exitCode ||= value;
}

/** A flag that changes files. A run takes one, and only over what is on disk. */
function writing(flag: string, description: string): Option {
  const option = new Option(flag, description);
  const rivals = [
    'writeBaseline',
    'pruneBaseline',
    'fix',
    'addIgnores',
    'removeUnusedIgnores',
    'watch',
    'stdinFilename',
  ];
  return option.conflicts(rivals.filter((name) => name !== option.attributeName()));
}

function ruleLevels(text: string, earlier: [string, string][] = []): [string, string][] {
  const [, name, level] = /^(report\w+)=(\w+)$/.exec(text) ?? [];
  if (!name || !level) throw new InvalidArgumentError('It must be RULE=LEVEL, such as reportDeprecated=error.');
  return [...earlier, [name, level]];
}

function seconds(text: string): number {
  const value = Number(text);
  if (!(value > 0 && value <= 86_400)) throw new InvalidArgumentError('It must be above 0 and at most 86400.');
  return value;
}

function percentage(text: string): number {
  const value = /^\d+(?:\.\d+)?%?$/.test(text) ? Number.parseFloat(text) : Number.NaN;
  if (!(value <= 100)) throw new InvalidArgumentError('It must be from 0 to 100.');
  return value;
}

function shard(text: string): { index: number; count: number } {
  const [index = 0, count = 0] = /^(\d+)\/(\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index < 1 || index > count) throw new InvalidArgumentError('It must be I/N with I from 1 to N, such as 2/4.');
  return { index, count };
}

function threadCount(text: string): number {
  if (!/^[1-9]\d*$/.test(text) || Number(text) > 64) throw new InvalidArgumentError('It must be from 1 to 64.');
  return Number(text);
}
