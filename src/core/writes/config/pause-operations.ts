import * as z from 'zod/mini';
import { formatEntryLine } from '../../base/text/entry-line';
import { joinPath } from '../../base/vault/paths';
import { pausesFolder } from '../../vault/config/places';
import { defineOperation } from '../../vault/operation';
import { appendToOwnNote } from '../../vault/own-note';
import { appendLog, newLogEntry, writeLogEntry } from '../log/append-log';

const input = z.object({ reason: z.optional(z.string().check(z.trim(), z.maxLength(500))) });

/** Anyone may stop the agents, even one of them. */
export const pauseAgents = defineOperation({
  name: 'pause',
  access: 'report',
  input,
  run: async (context, { reason = '' }) => {
    const { control, files, t } = context;
    if (control.pause) return { paused: true, changed: false };
    const entry = newLogEntry(context, { action: 'pause', summary: reason });
    const { id, at, agent, summary } = entry;
    const path = joinPath(pausesFolder(control.places), `Paused ${at.slice(0, 10)} ${id}.md`);
    const line = formatEntryLine({ at, action: 'pause', text: summary, fields: { by: agent } });
    await appendToOwnNote(files, { path, type: 'pause', intro: t.control.pauseIntro }, [line]);
    await writeLogEntry(context, entry);
    return { paused: true, changed: true };
  },
});

export const resumeAgents = defineOperation({
  name: 'resume',
  access: 'decide',
  input,
  run: async (context, { reason = '' }) => {
    const notes = context.control.pause?.notes ?? [];
    for (const path of notes) await context.files.remove(path);
    if (notes.length > 0) await appendLog(context, { action: 'resume', summary: reason });
    return { paused: false, changed: notes.length > 0 };
  },
});

export const showPause = defineOperation({
  name: 'pause.show',
  access: 'read',
  input: z.object({}),
  run: async ({ control: { pause } }) => pause && { by: pause.by, at: pause.at, reason: pause.reason },
});
