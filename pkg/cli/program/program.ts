import { Command, CommanderError } from 'commander';
import { version } from '../../../package.json';
import { SignoffError } from '../../../src/core/base/errors';
import { codeOf } from '../../node/file-errors';
import type { Terminal } from '../terminal';
import type { CommandDefinition } from './define-command';
import { Invocation } from './invocation';
import { printError } from './output';

const EXIT_HELP = `
Exit codes: 0 done, 1 a check failed, 2 bad usage or input, 3 refused by policy, 4 conflict,
5 not written, but proposed.`;

/** Runs the command that the terminal's arguments name, and sets its exit code. It never throws. */
export async function runProgram(terminal: Terminal, commands: readonly CommandDefinition[]): Promise<void> {
  // `signoff health | head` closes the pipe early, which is no fault.
  terminal.stdout.on('error', (error) => {
    if (codeOf(error) !== 'EPIPE') throw error;
  });
  const args = terminal.argv.slice(2);
  // Known before parsing, since a usage error must come as JSON too.
  const asJson = args.find((word) => word === '--json' || word === '--') === '--json';
  try {
    await programOn(terminal, commands).parseAsync(args, { from: 'user' });
  } catch (error) {
    if (!(error instanceof CommanderError)) return printError(terminal, error, asJson);
    if (error.exitCode === 0) return;
    const message =
      error.code === 'commander.help' ? 'Name a command.' : error.message.replace(/^error: /, '');
    printError(terminal, new SignoffError('invalid-input', () => message), asJson);
  }
}

export function programOn(terminal: Terminal, commands: readonly CommandDefinition[]): Command {
  const program = new Command('signoff')
    .description(
      'See what agents changed in an Obsidian vault, take it back, and give them rules to work by.',
    )
    .version(version, '--version')
    .option('--vault <dir>', 'the vault (default: SIGNOFF_VAULT, else the nearest one above this folder)')
    .option('--agent <name>', 'who you are (default: SIGNOFF_AGENT, else "unknown")')
    .option('--json', 'answer in JSON')
    .addHelpText('after', EXIT_HELP)
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({
      writeOut: (text) => terminal.stdout.write(text),
      writeErr: (text) => terminal.stderr.write(text),
      outputError: () => undefined,
    })
    .hook('preAction', (_program, command) => takeOptionsFrom(terminal.env, command))
    .exitOverride();
  const call = new Invocation(terminal, () => program.opts());
  for (const add of commands) add(program, call);
  // This puts `help` into the last group.
  return program.helpCommand(true);
}

/** Commander looks for an option's variable only in `process.env`. */
function takeOptionsFrom(env: Terminal['env'], command: Command): void {
  for (const option of command.options) {
    const name = option.attributeName();
    if (option.envVar && option.envVar in env && command.getOptionValueSource(name) !== 'cli')
      command.setOptionValueWithSource(name, env[option.envVar], 'env');
  }
}
