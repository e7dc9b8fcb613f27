import { applyPatch } from '../../base/patch/apply-patch';
import { makePatch } from '../../base/patch/make-patch';
import type { Patch } from '../../base/patch/patch';
import { addsRunnableCode } from '../../markdown/changes/runnable-code';
import type { SignoffRecord } from '../../records/record';
import { isControlFile } from '../../vault/config/write-rule';
import type { Context } from '../../vault/context';
import { hashOf } from '../../writes/journal/reverse';
import { changeOf } from './change';
import { fitOf } from './fit';

export interface ProposalPreview {
  readonly path: string;
  /** What approving would do to the note as it is now. For one that is decided or outdated, what was proposed. */
  readonly patch: Patch;
  /** The hash of the text that `patch` is against. */
  readonly base: string | null;
  /** Reasons to look twice. A proposal with one is never approved along with others unless ticked. */
  readonly warnings: readonly string[];
  readonly remark?: string;
  /** For a pending fold. */
  readonly facts?: readonly string[];
}

export async function previewProposal(
  context: Context,
  { payload, status }: SignoffRecord,
): Promise<ProposalPreview> {
  const { files, control, t } = context;
  const change = changeOf(payload);
  const { path, to } = change;
  const current = status === 'pending' ? await files.read(path) : null;
  const { text, warnings, facts } = status === 'pending' && !to ? await fitOf(context, change, current) : {};
  if (text === undefined)
    return {
      path,
      patch: change.patch,
      base: change.base,
      warnings: [],
      remark: to && t.proposals.moves(to),
    };

  const base = hashOf(current) ?? null;
  if (change.fold) {
    const remark = text === current ? t.proposals.alreadyThere : undefined;
    return { path, patch: makePatch(current ?? '', text), base, warnings: warnings ?? [], remark, facts };
  }
  const from = change.promotion?.from;
  const isAsProposed = base === change.base && applyPatch(current ?? '', change.patch) === text;
  return {
    path,
    patch: isAsProposed ? change.patch : makePatch(current ?? '', text),
    base,
    warnings: [
      ...(text !== current && addsRunnableCode(path, current, text) ? [t.proposals.runsCode] : []),
      ...([path, from ?? path].some((each) => isControlFile(control, each)) ? [t.proposals.controlFile] : []),
    ],
    remark: from
      ? t.memory.leaves(from)
      : text === current
        ? t.proposals.alreadyThere
        : isAsProposed
          ? undefined
          : t.proposals.merged,
  };
}
