// `typewell completions SHELL`: a script that completes commands, flags and their choices, and otherwise paths.
import type { Command, Option } from 'commander';
import { ExitStatus } from './exit.js';

export function completions(shell: 'bash' | 'zsh' | 'fish', program: Command): number {
  const help = program.createHelp();
  const commands = help.visibleCommands(program).map((command) => ({ command, options: help.visibleOptions(command) }));
  const lines = shell === 'fish' ? forFish(commands) : forBash(commands);
  const preamble = shell === 'zsh' ? ['autoload -U +X bashcompinit && bashcompinit'] : [];
  process.stdout.write(`${[...preamble, ...lines].join('\n')}\n`);
  return ExitStatus.success;
}

type Commands = readonly { command: Command; options: readonly Option[] }[];

function forBash(commands: Commands): string[] {
  const cases = commands.flatMap(({ command, options }) => {
    const name = command.name();
    const choices = command.registeredArguments[0]?.argChoices;
    return [
      ...options.flatMap(({ long, argChoices }) =>
        argChoices ? `    ${name},${long},*) words='${argChoices.join(' ')}' ;;` : [],
      ),
      `    ${name},*,-*) words='${options.map(({ long }) => long).join(' ')}' ;;`,
      ...(choices ? [`    ${name},*) words='${choices.join(' ')}' ;;`] : []),
    ];
  });
  // biome-ignore-start lint/suspicious/noTemplateCurlyInString: the shell's notation
  return [
    '_typewell() {',
    "  local word=${COMP_WORDS[COMP_CWORD]} words=''",
    '  case ${COMP_WORDS[1]},${COMP_WORDS[COMP_CWORD-1]},$word in',
    ...cases,
    '  esac',
    `  if [ "$COMP_CWORD" = 1 ]; then words='${commands.map(({ command }) => command.name()).join(' ')}'; fi`,
    '  COMPREPLY=($(compgen -W "$words" -- "$word"))',
    '}',
    'complete -o default -F _typewell typewell',
  ];
  // biome-ignore-end lint/suspicious/noTemplateCurlyInString: the shell's notation
}

function forFish(commands: Commands): string[] {
  const quoted = (text: string): string => `'${text.replace(/['\\]/g, '\\$&')}'`;
  return commands.flatMap(({ command, options }) => {
    const within = `complete -c typewell -n '__fish_seen_subcommand_from ${command.name()}'`;
    const choices = command.registeredArguments[0]?.argChoices;
    return [
      `complete -c typewell -f -n __fish_use_subcommand -a ${command.name()} -d ${quoted(command.description())}`,
      ...options.map(({ long, required, argChoices, description }) => {
        const value = argChoices ? ` -x -a '${argChoices.join(' ')}'` : required ? ' -r' : '';
        return `${within} -l ${long!.slice(2)}${value} -d ${quoted(description)}`;
      }),
      ...(choices ? [`${within} -f -a '${choices.join(' ')}'`] : []),
    ];
  });
}
