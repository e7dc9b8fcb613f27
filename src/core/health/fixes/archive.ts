import * as z from 'zod/mini';
import type { Phrase } from '../../../locales/catalogue';
import { SignoffError } from '../../base/errors';
import { makePatch } from '../../base/patch/make-patch';
import { extensionOf, isHidden, isMarkdown, joinPath, leavesVault, titleOf } from '../../base/paths';
import { dayAfter } from '../../base/time';
import { openHistory } from '../../history/store/open-history';
import { textsOfWrite } from '../../history/undo/write-versions';
import type { Move } from '../../markdown/links/retarget';
import { loadRecords } from '../../records/load-records';
import { today } from '../../vault/config/daily-notes';
import { routeNamed } from '../../vault/config/route';
import type { Context } from '../../vault/context';
import { defineOperation } from '../../vault/operation';
import { isInArchive } from '../../vault/search/do-not-ingest';
import type { WriteDetails } from '../../writes/commit';

import { journaled } from '../../writes/journal/journaled';

import type { LogEntry } from '../../writes/log/log-entry';
import { readLog } from '../../writes/log/read-log';
import { hasReverse, UNDO_DAYS } from '../../writes/log/undo-state';
import { reasonToKeep } from '../rules/archivable';
import { readVaultState, type VaultState } from '../vault-state';
import { moveNote, planMove, type Relink } from './move-note';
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
  const summary = context.t.health.archived(titleOf(path));
  await moveLogged(context, { from: path, to }, { ...details, action: 'note.archive', summary }, state);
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
  await moveLogged(
    context,
    { from, to },
    { action: 'note.restore', summary: context.t.health.restored(titleOf(to)) },
    state,
  );
}

export async function moveLogged(
  context: Context,
  move: Move,
  details: WriteDetails,
  known?: VaultState,
): Promise<LogEntry> {
  const state = known ?? (await readyToMove(context, move.from));
  const plan = await planMove(context, state, move, await relinksOfWayHere(context, move));
  const session = details.session ?? context.ids.next();
  const { proposal, author } = details;
  return journaled(context, { ...details, paths: [move.from, move.to], session }, () =>
    moveNote(context, plan, { session, proposal, author }),
  );
}

/** What the move that brought a note to its present place did to links, for as long as the history has that. */
async function relinksOfWayHere(context: Context, { from }: Move): Promise<Relink[]> {
  const { entries } = await readLog(context, {
    since: dayAfter(today(context), -UNDO_DAYS),
    limit: Infinity,
  });
  const { session } = entries.find((entry) => hasReverse(entry) && entry.paths[1] === from) ?? {};
  const relinks = [];
  for (const entry of session ? entries : []) {
    const isRelink = entry.action === 'note.relink' && entry.session === session;
    const texts = isRelink && (await textsOfWrite(context, await openHistory(context), entry));
    if (texts)
      relinks.push({ path: entry.paths[0] ?? '', patch: makePatch(texts.after ?? '', texts.before ?? '') });
  }
  return relinks;
}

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
