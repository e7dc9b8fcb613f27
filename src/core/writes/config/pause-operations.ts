import * as z from 'zod/mini';
import { formatEntryLine } from '../../base/text/entry-line';
import { pausesFolder } from '../../vault/config/system-folders';
import { appendLines } from '../../vault/line-store';
import { defineOperation } from '../../vault/operation';
import { appendLog, newLogEntry, writeLogEntry } from '../log/append-log';

const input = z.object({ reason: z.optional(z.string().check(z.trim(), z.maxLength(500))) });

/** Pauses all agents. Any caller may do so, including an agent. */
export const pauseAgents = defineOperation({
  name: 'pause',
  access: 'report',
  input,
  run: async (context, { reason = '' }) => {
    const { control, t } = context;
    if (control.pause) return { paused: true, changed: false };
    const entry = newLogEntry(context, { action: 'pause', summary: reason });
    const { id, at, agent, summary } = entry;
    const ownName = `Paused ${at.slice(0, 10)} ${id}.md`;
    const store = {
      folder: pausesFolder(control.folders),
      type: 'pause',
      intro: t.control.pauseIntro,
      ownName,
    };
    const line = formatEntryLine({ at, action: 'pause', text: summary, fields: { by: agent } });
    await appendLines(context, store, [line]);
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
