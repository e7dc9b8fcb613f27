import { Option, type Command } from 'commander';
import { proposeArchive, writeNote } from '../../../src/core/app/write';
import { SignoffError } from '../../../src/core/base/errors';
import type { WriteResult } from '../../../src/core/review/proposals/propose';
import { EDIT_MODES, type EditMode } from '../../../src/core/writes/request';
import { respond } from '../program/invocation';
import { EXIT, type Reply } from '../program/output';
import { readTextOption } from '../program/read-input';
import { runOption } from './options';

interface Origin {
  readonly reason?: string;
  readonly job?: string;
  readonly run?: string;
}

interface WriteOptions extends Origin {
  readonly mode: EditMode;
  readonly text?: string;
  readonly file?: string;
  readonly heading?: string;
  readonly find?: string;
  readonly key?: string;
  readonly base?: string;
}

const WRITE_HELP = `
A target is a route, route:sub/Note.md, daily, or a path from the vault's root.
Exit code 0 means written. 5 means NOT written, but proposed to the person.

  signoff write daily --mode append --heading Log --text "- Moved the blog"
  signoff write work:Plan.md --mode edit --find "port 80" --text "port 8443"
  signoff write board --mode property --key status --text done`;

export function addWriteCommands(program: Command): void {
  const withOrigin = (command: Command) =>
    command
      .option('--reason <text>', 'why, for the log and for the person who decides')
      .option('--job <id>', 'the job that this is part of')
      .addOption(runOption("the run that this is part of, whose schedule's write surface then holds"));

  withOrigin(
    program
      .command('write <target>')
      .description('change a note as the route map allows, or else propose the change')
      .addOption(new Option('--mode <mode>', 'what to do').choices(EDIT_MODES).makeOptionMandatory())
      .addOption(new Option('--text <text>', 'the new text, or the value of the property').conflicts('file'))
      .option('--file <file>', 'the same from a file; - reads standard input')
      .option('--heading <heading>', 'append: at the end of this section, e.g. "Log" or "Monday > Log"')
      .option('--find <text>', 'edit: the text to replace, which must occur exactly once')
      .option('--key <name>', 'property: its name')
      .option(
        '--base <hash>',
        'the hash of the note as you read it, from "signoff route"; needed to replace',
      ),
  )
    .addHelpText('after', WRITE_HELP)
    .action(
      respond(async (call, target: string, { file, text, ...options }: WriteOptions) => {
        const given = file === undefined ? text : await readTextOption(call.terminal, file);
        if (given === undefined)
          throw new SignoffError('invalid-input', () => 'Give the text with --text or --file.');
        return writeReply(await call.perform(writeNote, { target, text: given, ...options }));
      }),
    );

  withOrigin(
    program.command('archive <target>').description('propose to move a note into the archive'),
  ).action(
    respond(async (call, target: string, origin: Origin) =>
      writeReply(await call.perform(proposeArchive, { target, ...origin })),
    ),
  );
}

function writeReply(json: WriteResult): Reply {
  const { outcome, id, link, message, hash } = json;
  if (outcome === 'written') {
    return {
      json,
      lines: () => [message, `Hash: ${hash}`, ...(id ? [`Undo: signoff undo ${id}`] : []), link],
    };
  }
  const lines = () => [
    message,
    `Send the person this link: ${link}`,
    `See what became of it: signoff proposal show ${id}`,
  ];
  return { json, lines, exitCode: EXIT.proposed };
}
