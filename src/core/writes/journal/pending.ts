import type * as z from 'zod/mini';
import { SignoffError } from '../../base/errors';
import { joinPath } from '../../base/paths';
import { DAY } from '../../base/time-units';
import type { Context } from '../../vault/context';
import { listHidden, readHiddenText, saveHidden } from '../../vault/hidden-files';
import type { VaultFiles } from '../../vault/ports';

/*
 * Work that takes several steps first saves a task file in the hidden folder, and removes it at the end. A file that is
 * still there when a later change starts was left by a crash, and its `Recovery` finishes the work.
 */

export const PENDING = 'pending';
/** Where the hooks keep a note's text while an agent's own tool writes it. */
export const CALLS = 'calls';

/** Another device's task may be going on right now, or the notes that it wrote may not have synced yet. */
const OTHER_DEVICE_GRACE_MS = DAY;

/** How one kind of task is read and finished. */
export interface Recovery<Task = unknown> {
  readonly schema: z.ZodMiniType<Task>;
  startOf(task: Task): { readonly at: string; readonly device?: string };
  /** Must be safe to repeat. If it throws, the task file stays for the next attempt. */
  finish(context: Context, task: Task, path: string): Promise<void>;
}

/** Returns the task file's path in the hidden folder. */
export async function startTask(files: VaultFiles, name: string, task: object): Promise<string> {
  const path = joinPath(PENDING, `${name}.json`);
  await saveHidden(files, path, JSON.stringify(task));
  return path;
}

/** Undefined for a file that is gone or damaged, or that holds another kind of task. */
export async function readTask<Task>(files: VaultFiles, path: string, schema: z.ZodMiniType<Task>) {
  const text = await readHiddenText(files, path);
  try {
    return schema.safeParse(JSON.parse(text ?? '')).data;
  } catch {
    return undefined;
  }
}

export async function pendingTasks<Task>(files: VaultFiles, schema: z.ZodMiniType<Task>, except?: string) {
  const tasks = [];
  for (const name of await listHidden(files, PENDING)) {
    const path = joinPath(PENDING, name);
    const task = path === except ? undefined : await readTask(files, path, schema);
    if (task !== undefined) tasks.push({ path, task });
  }
  return tasks;
}

/** Removes a task file. Errors are ignored, because a leftover file is recovered later without harm. */
export function endTask({ files }: Context, path: string): Promise<void> {
  return files.removeHidden(path).catch(() => undefined);
}

/** Finishes the tasks that a crash left, kind by kind in the given order. */
export async function recover(context: Context, recoveries: readonly Recovery[]): Promise<void> {
  const { files, ids, clock } = context;
  for (const recovery of recoveries) {
    for (const { path, task } of await pendingTasks(files, recovery.schema)) {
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
