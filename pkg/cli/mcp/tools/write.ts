import * as z from 'zod/mini';
import { moveNote } from '../../../../src/core/app/move';
import { undo } from '../../../../src/core/app/undo/operations';
import { proposeArchive, writeNote } from '../../../../src/core/app/write';
import { SignoffError } from '../../../../src/core/base/errors';
import { addLogEntry } from '../../../../src/core/writes/log/operations';
import { EDIT_MODES } from '../../../../src/core/writes/request';
import { defineTool } from '../tool';
import { actionFields, toolFields } from '../tool-input';

const READ_IN_PART =
  'You have read only a part of this note, and replace would drop the rest. Use edit, or read all of it first.';

export const writeTool = defineTool({
  name: 'write',
  description:
    'Change or move a note. Check "outcome": "proposed" means NOT written; send the person the link and go on. Link notes with [[wikilinks]].',
  readOnly: false,
  refusesUnknown: true,
  input: z.object({
    ...toolFields(writeNote.input, {
      target: 'route, route:Note.md, daily or a path. For undo, the id of your write',
    }),
    mode: z.enum([...EDIT_MODES, 'move', 'archive', 'undo']),
    ...actionFields(moveNote.input, { to: 'move: the new path, or Folder/. Links follow' }),
    ...actionFields(writeNote.input, {
      text: "New text, or the property's value",
      heading: 'append: under this heading',
      find: 'edit: text to replace; must occur once',
      key: 'property: its name',
      base: 'replace (the whole note): the hash from read',
      reason: 'Why, for the person',
      job: 'Id of the job you are running',
      run: 'Id of the scheduled run',
    }),
  }),
  run: async (call, { mode, to, run = call.run, ...sent }) => {
    const input = { ...sent, run };
    if (mode === 'move') return { json: await call.perform(moveNote, { ...input, from: input.target, to }) };
    if (to !== undefined) throw new SignoffError('invalid-input', (t) => t.changes.wrongOption('to', 'move'));
    if (mode === 'undo') return { json: await call.perform(undo, { id: input.target }) };
    if (mode === 'archive') return { json: await call.perform(proposeArchive, input) };
    if (mode === 'replace' && call.readInPart.has(input.base ?? ''))
      throw new SignoffError('invalid-input', () => READ_IN_PART);
    return { json: await call.perform(writeNote, { mode, ...input }) };
  },
});

export const logTool = defineTool({
  name: 'log',
  description: 'Log something you did that is not a write. Writes are logged already.',
  readOnly: false,
  onlyAdds: true,
  input: z.object(toolFields(addLogEntry.input, { text: '', paths: 'Notes it concerns' })),
  run: async (call, input) => ({ json: await call.perform(addLogEntry, input) }),
});
