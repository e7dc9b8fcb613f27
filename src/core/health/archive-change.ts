import { hashOf, jsonHash } from '../base/hash';
import { moveChange } from '../review/moves/move-change';
import type { ProposedChange } from '../review/proposals/change';
import type { ChangeKind } from '../review/proposals/change-kind';
import type { Context } from '../vault/context';
import { archive, planArchive } from './fixes/archive';

/** Moves a note into the archive. */
export const archiveChange: ChangeKind = {
  matches: ({ mode }) => mode === 'archive',
  relayKind: 'proposal',
  verb: () => 'Archive',
  render: (change) => moveChange.render(change),
  fit: (_context, { path }, current) =>
    current === null ? { outdatedReason: (t) => t.proposals.noteGone(path) } : { text: current },
  preview: ({ t }, { to }) => ({ remark: to && t.proposals.moves(to) }),
  async write(context, { id, author, change: { path, job, run } }) {
    await archive(context, path, { proposal: id, author, job, run });
  },
};

export async function draftArchiving(context: Context, path: string): Promise<ProposedChange> {
  const { to } = await planArchive(context, path);
  const request = jsonHash({ path, mode: 'archive' }).slice(0, 16);
  const base = hashOf(await context.files.read(path)) ?? null;
  return { path, mode: 'archive', request, base, patch: { hunks: [] }, to };
}
