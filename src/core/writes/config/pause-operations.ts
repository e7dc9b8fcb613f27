import * as z from 'zod/mini';
import { joinPath } from '../../base/paths';
import { formatEntryLine } from '../../base/text/entry-line';
import { pauseId, removePauseCopies, savePauseCopy } from '../../vault/config/pause';
import { pausesFolder } from '../../vault/config/system-folders';
import { defineOperation } from '../../vault/operation';
import { ownNoteHead } from '../../vault/own-note';
import { appendLog, newLogEntry, writeLogEntry } from '../log/append-log';
import { announceRemoval } from '../log/receipts';

const input = z.object({ reason: z.optional(z.string().check(z.trim(), z.maxLength(500))) });

/** Pauses all agents. Any caller may do so, including an agent. */
export const pauseAgents = defineOperation({
  name: 'pause',
  access: 'report',
  isUnstoppable: true,
  input,
  run: async (context, { reason = '' }) => {
    const { control, files, t } = context;
    if (control.pause) return { paused: true, changed: false };
    const entry = newLogEntry(context, { action: 'pause', summary: reason });
    const { id, at, agent, summary } = entry;
    const name = `Paused ${at.slice(0, 10)} ${id}.md`;
    const line = formatEntryLine({ at, action: 'pause', text: summary, fields: { by: agent } });
    const text = `${ownNoteHead('pause', t.control.pauseIntro)}${line}\n`;
    // Either file stops the agents here, so the pause fails only if neither can be written.
    const [note, copy] = await Promise.allSettled([
      files.create(joinPath(pausesFolder(control.folders), name), text),
      savePauseCopy(files, name, text),
    ]);
    if (note.status === 'rejected' && copy.status === 'rejected') throw note.reason;
    await writeLogEntry(context, entry).catch(() => undefined);
    return { paused: true, changed: true };
  },
});

export const resumeAgents = defineOperation({
  name: 'resume',
  access: 'decide',
  isUnstoppable: true,
  input,
  run: async (context, { reason = '' }) => {
    const {
      control: { pause },
      files,
    } = context;
    if (!pause) return { paused: false, changed: false };
    // The log comes first, because it is what tells other devices to drop their copies of the pause.
    await appendLog(context, {
      action: 'resume',
      summary: reason,
      resumes: pause.names.map(pauseId).join(' '),
    });
    await announceRemoval(context, pause.notes);
    for (const path of pause.notes) await files.remove(path);
    await removePauseCopies(files, pause.names);
    return { paused: false, changed: true };
  },
});

export const showPause = defineOperation({
  name: 'pause.show',
  access: 'read',
  input: z.object({}),
  run: async ({ control: { pause } }) => pause && { by: pause.by, at: pause.at, reason: pause.reason },
});
