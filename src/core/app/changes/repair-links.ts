import * as z from 'zod/mini';
import { SignoffError } from '../../base/errors';
import { encodeText } from '../../base/text/decode';
import { filledText } from '../../base/validation';
import { isFolderPath, type BrokenLink } from '../../history/change';
import { currentVersion } from '../../history/current-version';
import type { ChangeSet } from '../../history/sets/change-sets';
import { pathNow } from '../../history/sets/follow-moves';
import { takeSnapshot } from '../../history/snapshot';
import type { Revert } from '../../history/undo/plan-revert';
import type { LinkResolver } from '../../markdown/links/link-resolver';
import { relink } from '../../markdown/links/relink';
import { relinkingFor } from '../../markdown/links/retarget';
import { loadAudit } from '../../monitoring/audit/findings';
import { defineOperation } from '../../vault/operation';
import { applyAsSet } from './apply-as-set';
import { getSet } from './find-set';

export interface RepairableLink extends BrokenLink {
  /** Where the file that it used to reach is now. It is absent unless a move explains the break. */
  readonly movedTo?: string;
}

export function brokenLinksOf(sets: readonly ChangeSet[], { files, changes }: ChangeSet): RepairableLink[] {
  const since = (changes[0]?.seenAt ?? 0) - 1;
  const deleted = new Set(files.flatMap(({ kind, path }) => (kind === 'deleted' ? path : [])));
  return files.flatMap(({ kind, links }) =>
    links.map((link) =>
      kind === 'moved' && !deleted.has(link.was)
        ? { ...link, movedTo: pathNow(sets, link.was, since) }
        : link,
    ),
  );
}

/** Points the links that a set's moves broke to where their files are now. That is a change set of its own. */
export const repairLinks = defineOperation({
  name: 'changes.repair',
  access: 'decide',
  input: z.object({ id: filledText }),
  run: async (context, { id }) => {
    await takeSnapshot(context);
    const audit = await loadAudit(context);
    const { history, sets } = audit;
    const links = brokenLinksOf(sets, getSet(audit, id)).filter(
      ({ movedTo }) => movedTo && history.files.has(movedTo),
    );
    // The files have moved already, so each broken link is told where it led, and where that file went.
    const files = [...history.files.keys()].filter((path) => !isFolderPath(path));
    const relinking = relinkingFor(files, { from: '', to: '' }, context.control.obsidian.linkFormat);
    const edits: Revert[] = [];
    for (const source of new Set(links.map((link) => link.source))) {
      const text = await context.files.readForEdit(source);
      if (text === null) continue;
      const broken = links.filter((link) => link.source === source);
      const resolveBefore: LinkResolver = (target, from) =>
        broken.find((link) => link.target === target.replace(/\.md$/i, ''))?.was ??
        relinking.resolveAfter(target, from);
      const pathAfter = (path: string) => broken.find(({ was }) => was === path)?.movedTo ?? path;
      const bytes = encodeText(relink(text, source, { ...relinking, resolveBefore, pathAfter }));
      const current = (await currentVersion(context, history, source)).hash;
      edits.push({
        listed: source,
        path: source,
        to: source,
        current,
        result: await context.codec.hash(bytes),
        bytes,
      });
      await context.progress?.('comparing', edits.length, links.length);
    }
    if (edits.length === 0) throw new SignoffError('conflict', (t) => t.history.nothingToRepair);
    await applyAsSet(context, history, edits, {
      action: 'note.relink',
      summary: context.t.history.repaired(links.length),
    });
    return { repaired: links.length };
  },
});
