import * as z from 'zod/mini';
import type { Phrase } from '../../../locales/catalogue';
import { SignoffError } from '../../base/errors';
import type { Move } from '../../base/move';
import { extensionOf, isHidden, isMarkdown, joinPath, leavesVault, titleOf } from '../../base/paths';
import { dayAfter } from '../../base/time';
import { planMoveBack } from '../../history/undo/plan-move-back';
import { loadRecords } from '../../records/load-records';
import { today } from '../../vault/config/daily-notes';
import { routeNamed } from '../../vault/config/route';
import type { Context } from '../../vault/context';
import { defineOperation } from '../../vault/operation';
import { isInArchive } from '../../vault/search/do-not-ingest';
import type { WriteDetails } from '../../writes/commit';
import { readLog } from '../../writes/log/read-log';
import { hasReverse, isMove, UNDO_DAYS } from '../../writes/log/undo-state';
import { commitMove } from '../../writes/move/commit-move';
import { DraftVault } from '../../writes/move/draft-vault';
import { planMove } from '../../writes/move/plan-move';
import { reasonToKeep } from '../rules/archivable';
import { readVaultState, type VaultState } from '../vault-state';
import { vaultPath } from './vault-path';

export const archiveNote = defineOperation({
  name: 'note.archive',
  access: 'decide',
  input: z.object({ path: vaultPath }),
  run: async (context, { path }) => ({ path: await archive(context, path) }),
});

export const restoreNote = defineOperation({
  name: 'note.restore',
  access: 'decide',
  input: z.object({ path: vaultPath, to: vaultPath }),
  run: async (context, { path, to }) => {
    await restore(context, { from: path, to });
    return { path: to };
  },
});

/**
 * Checks that a note may be archived, and chooses its new path. It keeps its folders below the archive, so most links
 * to it still resolve by their ending.
 */
export async function planArchive(
  context: Context,
  path: string,
): Promise<{ to: string; state: VaultState }> {
  const state = await readyToMove(context, path);
  if (isInArchive(state.control, path)) throw refusal((t) => t.health.alreadyArchived(path));
  const reason = reasonToKeep(state, path);
  if (reason) throw refusal(reason);
  const folder = routeNamed(context.control.routes, 'archive')?.path;
  if (!folder || isMarkdown(folder) || isHidden(folder)) throw refusal((t) => t.health.noArchive);
  return { to: freePath(state, joinPath(folder, path)), state };
}

export async function archive(
  context: Context,
  path: string,
  details: Partial<WriteDetails> = {},
): Promise<string> {
  const { to, state } = await planArchive(context, path);
  const summary: Phrase = (t) => t.health.archived(titleOf(path));
  const plan = await planMove(context, { from: path, to }, new DraftVault(context, state.index));
  await commitMove(context, plan, { ...details, action: 'note.archive', summary });
  return to;
}

/** Moves a note out of the archive. Unlike an undo, this works for as long as the note is there. */
async function restore(context: Context, { from, to }: Move): Promise<void> {
  const state = await readyToMove(context, from);
  if (!isInArchive(state.control, from)) throw refusal((t) => t.health.notArchived(from));
  if (leavesVault(to) || isHidden(to) || extensionOf(to) !== extensionOf(from)) {
    throw refusal((t) => t.health.badDestination(to));
  }
  if (freePath(state, to) !== to) throw new SignoffError('conflict', (t) => t.files.taken(to));
  const { entries } = await readLog(context, {
    since: dayAfter(today(context), -UNDO_DAYS),
    limit: Infinity,
  });
  const wayHere = entries.find((entry) => hasReverse(entry) && isMove(entry) && entry.paths[1] === from);
  const draft = new DraftVault(context, state.index);
  const plan = await (wayHere?.paths[0] === to
    ? planMoveBack(context, wayHere, draft)
    : planMove(context, { from, to }, draft));
  await commitMove(context, plan, {
    action: 'note.restore',
    summary: (t) => t.health.restored(titleOf(to)),
  });
}

async function readyToMove(context: Context, path: string): Promise<VaultState> {
  const { problem } = context.control;
  if (problem) throw new SignoffError('invalid-input', problem.message);
  const state = await readVaultState(context, await loadRecords(context));
  if (!state.index.complete) throw new SignoffError('conflict', (t) => t.moves.stillIndexing);
  const note = state.index.notes.get(path);
  if (!note) throw new SignoffError('not-found', (t) => t.health.noSuchNote(path));
  if (state.kindOf(note) === 'own') throw refusal((t) => t.health.keptAsOwn(path));
  return state;
}

/**
 * Numbers a path until it is free. Letter case is ignored, as it is by the disks of most devices that a vault syncs to.
 */
export function freePath({ index }: VaultState, wanted: string): string {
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
