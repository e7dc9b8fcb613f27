import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { SignoffError } from '../../src/core/base/errors';
import { codeOf } from '../node/file-errors';
import { addCommandsFor } from './command-groups';
import { printError } from './output';

const EXIT_HELP = `
Exit codes: 0 done, 1 a check failed, 2 bad usage or input, 3 refused by policy, 4 conflict,
5 not written, but proposed.`;

// Known before parsing, since a usage error must come as JSON too.
const asJson = process.argv.find((word) => word === '--json' || word === '--') === '--json';

const program = new Command('signoff')
  .description('Work in an Obsidian vault by its rules, and leave a trace that the person can sign off on.')
  .version(version, '--version')
  .option('--vault <dir>', 'the vault (default: SIGNOFF_VAULT, else the nearest one above this folder)')
  .option('--agent <name>', 'who you are (default: SIGNOFF_AGENT, else "unknown")')
  .option('--json', 'answer in JSON')
  .addHelpText('after', EXIT_HELP)
  .configureHelp({ showGlobalOptions: true })
  .configureOutput({ outputError: () => undefined })
  .exitOverride();

// `signoff health | head` closes the pipe early, which is no fault.
process.stdout.on('error', (error) => {
  if (codeOf(error) !== 'EPIPE') throw error;
});

async function main(): Promise<void> {
  await addCommandsFor(program, process.argv.slice(2));
  await program.parseAsync();
}

main().catch((error: unknown) => {
  if (!(error instanceof CommanderError)) return printError(error, asJson);
  if (error.exitCode === 0) return undefined;
  const message = error.code === 'commander.help' ? 'Name a command.' : error.message.replace(/^error: /, '');
  return printError(new SignoffError('invalid-input', () => message), asJson);
});
