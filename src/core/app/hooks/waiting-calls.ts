import * as z from 'zod/mini';
import { jsonHash } from '../../base/hash';
import { joinPath } from '../../base/paths';
import { DAY } from '../../base/time-units';
import type { Context } from '../../vault/context';
import { listHidden, saveHidden } from '../../vault/hidden-files';
import type { VaultFiles } from '../../vault/ports';
import { CALLS, readTask } from '../../writes/journal/pending';
import type { AllowedWrite } from './check-tool-change';

/*
 * A file tool writes between two hooks, and the client may wait long for permission in between. The texts for its journal
 * wait in the hidden folder, which both hooks reach even from a sandbox.
 */

const callSchema = z.object({ at: z.number(), writes: z.array(z.custom<AllowedWrite>()) });

function pathOf(key: readonly unknown[]): string {
  return joinPath(CALLS, `${jsonHash(key).slice(0, 16)}.json`);
}

export async function startCall(
  { files, clock }: Context,
  key: readonly unknown[],
  writes: readonly AllowedWrite[],
) {
  await files.removeHidden(pathOf(key));
  await saveHidden(files, pathOf(key), JSON.stringify({ at: clock.now().getTime(), writes }));
}

/** Gives undefined if no hook allowed that call. */
export async function endCall(
  files: VaultFiles,
  key: readonly unknown[],
): Promise<AllowedWrite[] | undefined> {
  const call = await readTask(files, pathOf(key), callSchema);
  await files.removeHidden(pathOf(key));
  return call?.writes;
}

/** A call that the person declined, or that failed, has no hook after it. */
export async function removeOldCalls({ files, clock }: Context): Promise<void> {
  for (const name of await listHidden(files, CALLS)) {
    const { at = 0 } = (await readTask(files, joinPath(CALLS, name), callSchema)) ?? {};
    if (Math.abs(clock.now().getTime() - at) > DAY) await files.removeHidden(joinPath(CALLS, name));
  }
}
