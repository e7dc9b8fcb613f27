import * as z from 'zod/mini';
import type { Phrase } from '../../../locales/catalogue';
import { kindOf, routeNamed, routesHolding } from '../../control/route';
import { SignoffError } from '../../errors';
import { appendLog } from '../../log/append-log';
import { defineOperation, type Context } from '../../operation';
import { loadRecords } from '../../records/load-records';
import { extensionOf, isHidden, isMarkdown, joinPath, leavesVault, titleOf } from '../../vault/paths';
import { reasonToKeep } from '../archivable';
import { moveNote } from '../move-note';
import { readVaultState, type VaultState } from '../vault-state';
import { vaultPath } from './vault-path';

/** The note keeps its folders below the archive, so most links to it resolve as they are, by their ending. */
export const archiveNote = defineOperation({
  name: 'note.archive',
  access: 'decide',
  input: z.object({ path: vaultPath }),
  run: async (context, { path }) => {
    const state = await readyToMove(context, path);
    if (isInArchive(state, path)) throw refusal((t) => t.health.alreadyArchived(path));
    const reason = reasonToKeep(state, path);
    if (reason) throw refusal(reason);
    const folder = routeNamed(context.control.routes, 'archive')?.path;
    if (!folder || isMarkdown(folder) || isHidden(folder)) throw refusal((t) => t.health.noArchive);

    const to = freePath(state, joinPath(folder, path));
    await moveNote(context, state, { from: path, to });
    const summary = context.t.health.archived(titleOf(path));
    await appendLog(context, { action: 'note.archive', summary, paths: [path, to] });
    return { path: to };
  },
});

export const restoreNote = defineOperation({
  name: 'note.restore',
  access: 'decide',
  input: z.object({ path: vaultPath, to: vaultPath }),
  run: async (context, { path, to }) => {
    const state = await readyToMove(context, path);
    if (!isInArchive(state, path)) throw refusal((t) => t.health.notArchived(path));
    if (leavesVault(to) || isHidden(to) || extensionOf(to) !== extensionOf(path)) {
      throw refusal((t) => t.health.badDestination(to));
    }
    if (freePath(state, to) !== to) throw new SignoffError('conflict', (t) => t.files.taken(to));

    await moveNote(context, state, { from: path, to });
    const summary = context.t.health.restored(titleOf(to));
    await appendLog(context, { action: 'note.restore', summary, paths: [path, to] });
    return { path: to };
  },
});

async function readyToMove(context: Context, path: string): Promise<VaultState> {
  const { problem } = context.control;
  if (problem) throw new SignoffError('invalid-input', problem.message);
  const state = await readVaultState(context, await loadRecords(context));
  if (!state.index.complete) throw new SignoffError('conflict', (t) => t.health.stillIndexing);
  const note = state.index.notes.get(path);
  if (!note) throw new SignoffError('not-found', (t) => t.health.noSuchNote(path));
  if (state.kindOf(note) === 'own') throw refusal((t) => t.health.keptAsOwn(path));
  return state;
}

function isInArchive({ control }: VaultState, path: string): boolean {
  return routesHolding(control.routes, path).some(
    (route) => route.path !== '' && kindOf(route) === 'archive',
  );
}

/** Letter case is ignored, as it is by the disks of most devices that a vault syncs to. */
function freePath({ index }: VaultState, wanted: string): string {
  const taken = new Set([...index.files, ...index.folders].map((path) => path.toLowerCase()));
  let path = wanted;
  for (let count = 2; taken.has(path.toLowerCase()); count++) {
    path = wanted.replace(/(?:\.excalidraw)?\.[^.]+$/, ` ${count}$&`);
  }
  return path;
}

function refusal(reason: Phrase): SignoffError {
  return new SignoffError('refused', reason);
}
