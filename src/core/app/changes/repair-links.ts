import * as z from 'zod/mini';
import { SignoffError } from '../../base/errors';
import { addTo } from '../../base/groups';
import { encodeText } from '../../base/text/decode';
import { filledText } from '../../base/validation';
import { brokenLinksOf, type RepairableLink } from '../../health/links/broken-by-changes';
import { isFolderPath } from '../../history/change';
import { takeSnapshot } from '../../history/snapshot';
import type { History } from '../../history/store/history';
import { openHistory } from '../../history/store/open-history';
import type { Revert } from '../../history/undo/plan-revert';
import type { LinkResolver } from '../../markdown/links/link-resolver';
import { relink } from '../../markdown/links/relink';
import { relinkingFor } from '../../markdown/links/retarget';
import { loadAudit } from '../../monitoring/audit/findings';
import type { Context } from '../../vault/context';
import { defineOperation } from '../../vault/operation';
import { applyAsSet } from './apply-as-set';
import { getSet } from './find-set';

/** Points the links that a set's moves broke to where their files are now. That is a change set of its own. */
export const repairLinks = defineOperation({
  name: 'changes.repair',
  access: 'decide',
  input: z.object({ id: filledText }),
  run: async (context, { id }) => {
    await takeSnapshot(context);
    const audit = await loadAudit(context);
    return repair(context, audit.history, brokenLinksOf(audit.sets, getSet(audit, id)));
  },
});

/** Points broken links to the files that they mean, as one change set. Each goes on showing the words that it showed. */
export const pointLinks = defineOperation({
  name: 'health.repair',
  access: 'decide',
  input: z.object({ links: z.array(z.object({ source: z.string(), target: z.string(), to: z.string() })) }),
  run: async (context, { links }) => {
    await takeSnapshot(context);
    const meant = links.map(({ source, target, to }) => ({ source, target, was: to, movedTo: to }));
    return repair(context, await openHistory(context), meant, { keepsWording: true });
  },
});

async function repair(
  context: Context,
  history: History,
  links: readonly RepairableLink[],
  options?: { keepsWording: boolean },
) {
  const { edits, repaired } = await planRepair(context, history, links, options);
  if (edits.length === 0) throw new SignoffError('conflict', (t) => t.history.nothingToRepair);
  await applyAsSet(context, history, edits, {
    action: 'note.relink',
    summary: (t) => t.history.repaired(repaired),
  });
  return { repaired };
}

export async function planRepair(
  context: Context,
  history: History,
  links: readonly RepairableLink[],
  { keepsWording = false } = {},
) {
  const files = [...history.files.keys()].filter((path) => !isFolderPath(path));
  const relinking = relinkingFor(files, { from: '', to: '' }, context.control.obsidian.linkFormat);
  const bySource = new Map<string, RepairableLink[]>();
  for (const link of links) {
    const { source, target, movedTo = '' } = link;
    // A link that has come to lead somewhere since it was shown is left alone.
    if (
      !history.files.has(movedTo) ||
      !history.files.has(source) ||
      relinking.resolveAfter(target, source) !== null
    )
      continue;
    addTo(bySource, source, link);
  }

  const edits: Revert[] = [];
  let repaired = 0;
  for (const [source, broken] of bySource) {
    const text = await context.files.readForEdit(source);
    if (text === null) continue;
    // No file moves now, so each broken link is told where it led, and where that file is.
    const resolveBefore: LinkResolver = (target, from) =>
      broken.find((link) => link.target === target.replace(/\.md$/i, ''))?.was ??
      relinking.resolveAfter(target, from);
    const pathAfter = (path: string) => broken.find(({ was }) => was === path)?.movedTo ?? path;
    const relinked = relink(text, source, { ...relinking, resolveBefore, pathAfter, keepsWording });
    if (relinked === text) continue;
    const bytes = encodeText(relinked);
    const [current, result] = [await context.codec.hash(encodeText(text)), await context.codec.hash(bytes)];
    edits.push({ listed: source, path: source, to: source, current, result, bytes });
    repaired += broken.length;
    await context.progress?.('comparing', edits.length, bySource.size);
  }
  return { edits, repaired };
}
