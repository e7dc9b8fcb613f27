import * as z from 'zod/mini';
import { moveNote } from '../../../src/core/app/move';
import { proposeArchive, writeNote } from '../../../src/core/app/write';
import { SignoffError } from '../../../src/core/base/errors';
import type { WriteResult } from '../../../src/core/review/proposals/propose';
import { defineCommand, runOption } from '../program/define-command';
import { EXIT, type Reply } from '../program/output';
import { readTextOption } from '../program/read-input';

const WRITE_HELP = `
A target is a route, route:sub/Note.md, daily, or a path from the vault's root.
Exit code 0 means written. 5 means NOT written, but proposed to the person.

  signoff write daily --mode append --heading Log --text "- Moved the blog"
  signoff write work:Plan.md --mode edit --find "port 80" --text "port 8443"
  signoff write board --mode property --key status --text done`;

const MOVE_HELP = `
Both are targets as for write, so a plain name means the vault's root. A slash at the end means "into this folder".
Exit code 0 means moved. 5 means NOT moved, but proposed to the person.

  signoff move work:Plan.md "work:Launch plan.md"
  signoff move work:diagram.png work:Images/`;

const ORIGIN_OPTIONS = {
  reason: '<text> why, for the log and for the person who decides',
  job: '<id> the job that this is part of',
  run: runOption("the run that this is part of, whose schedule's write surface then holds"),
} as const;

export const writeCommand = defineCommand({
  usage: 'write <target>',
  description: 'change a note as the route map allows, or else propose the change',
  input: z.extend(writeNote.input, { text: z.optional(z.string()), file: z.optional(z.string()) }),
  options: {
    mode: { help: '<mode> what to do', choices: true },
    text: { help: '<text> the new text, or the value of the property', conflicts: ['file'] },
    file: '<file> the same from a file; - reads standard input',
    heading: '<heading> append: at the end of this section, e.g. "Log" or "Monday > Log"',
    find: '<text> edit: the text to replace, which must occur exactly once',
    key: '<name> property: its name',
    base: '<hash> the hash of the note as you read it, from "signoff route"; needed to replace',
    ...ORIGIN_OPTIONS,
  },
  helpAfter: WRITE_HELP,
  async run(call, { file, ...input }) {
    const text = file === undefined ? input.text : await readTextOption(call.terminal, file);
    if (text === undefined)
      throw new SignoffError('invalid-input', () => 'Give the text with --text or --file.');
    return writeReply(await call.perform(writeNote, { ...input, text }));
  },
});

export const moveCommand = defineCommand({
  usage: 'move <from> <to>',
  description: 'move or rename a note, attachment or folder and keep its links working, or else propose that',
  input: moveNote.input,
  options: ORIGIN_OPTIONS,
  helpAfter: MOVE_HELP,
  run: async (call, input) => writeReply(await call.perform(moveNote, input)),
});

export const archiveCommand = defineCommand({
  usage: 'archive <target>',
  description: 'propose to move a note into the archive',
  input: proposeArchive.input,
  options: ORIGIN_OPTIONS,
  run: async (call, input) => writeReply(await call.perform(proposeArchive, input)),
});

function writeReply(json: WriteResult): Reply {
  const { outcome, id, link, message, hash } = json;
  if (outcome === 'written') {
    return {
      json,
      lines: () => [
        message,
        ...(hash ? [`Hash: ${hash}`] : []),
        ...(id ? [`Undo: signoff undo ${id}`] : []),
        link,
      ],
    };
  }
  const lines = () => [
    message,
    `Send the person this link: ${link}`,
    `See what became of it: signoff proposal show ${id}`,
  ];
  return { json, lines, exitCode: EXIT.proposed };
}
