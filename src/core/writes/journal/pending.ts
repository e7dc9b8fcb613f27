import type * as z from 'zod/mini';
import { SignoffError } from '../../base/errors';
import { readJson } from '../../base/json';
import { joinPath } from '../../base/paths';
import { inertJson } from '../../base/text/inert';
import { DAY } from '../../base/time-units';
import type { Context } from '../../vault/context';
import { FORMAT_VERSION, ownNoteHead } from '../../vault/own-note';

/*
 * Work that takes several steps first saves a task file in the pending folder, and removes it at the end. A file that
 * is still there when a later change starts was left by a crash, and its `Recovery` finishes the work.
 */

/** Another device's task may be going on right now, or the notes that it wrote may not have synced yet. */
const OTHER_DEVICE_GRACE_MS = DAY;

/** How one kind of task is read and finished. */
export interface Recovery<Task = unknown> {
  readonly schema: z.ZodMiniType<Task>;
  startOf(task: Task): { readonly at: string; readonly device?: string };
  /** Must be safe to repeat. If it throws, the task file stays for the next attempt. */
  finish(context: Context, task: Task, path: string): Promise<void>;
}

export function pendingFolder({ control }: Context): string {
  return joinPath(control.folders.undo, 'pending');
}

export function pendingPath(context: Context, name: string): string {
  return joinPath(pendingFolder(context), `${name}.md`);
}

/** The JSON is wrapped in Markdown, because only Markdown is sure to sync to a phone. */
export function journalText(content: object): string {
  return `${ownNoteHead('undo')}\`\`\`json\n${inertJson(content, 0)}\n\`\`\`\n`;
}

/** Undefined for a text that is damaged, of a newer version, or of another kind of task. */
export function parseJournalText<Task>(text: string | null, schema: z.ZodMiniType<Task>): Task | undefined {
  if (!text || Number(/^signoff_version: (\d+)/m.exec(text)?.[1]) !== FORMAT_VERSION) return undefined;
  const { value, problem } = readJson(/^\{.*/m.exec(text)?.[0] ?? '');
  return problem ? undefined : schema.safeParse(value).data;
}

export async function pendingTasks<Task>(context: Context, schema: z.ZodMiniType<Task>) {
  const tasks = [];
  for (const path of (await context.files.list(pendingFolder(context))).files) {
    const task = parseJournalText(await context.files.read(path), schema);
    if (task !== undefined) tasks.push({ path, task });
  }
  return tasks;
}

/** Removes a task file. Errors are ignored, because a leftover file is recovered later without harm. */
export function endTask({ files }: Context, path: string): Promise<void> {
  return files.remove(path, { isWorkingFile: true }).catch(() => undefined);
}

/** Finishes the tasks that a crash left, kind by kind in the given order. */
export async function recover(context: Context, recoveries: readonly Recovery[]): Promise<void> {
  const { ids, clock } = context;
  for (const recovery of recoveries) {
    for (const { path, task } of await pendingTasks(context, recovery.schema)) {
      const { at, device } = recovery.startOf(task);
      if (device !== ids.device() && clock.now().getTime() - Date.parse(at) < OTHER_DEVICE_GRACE_MS) continue;
      try {
        await recovery.finish(context, task, path);
        await endTask(context, path);
      } catch (error) {
        if (!(error instanceof SignoffError)) throw error;
      }
    }
  }
}
