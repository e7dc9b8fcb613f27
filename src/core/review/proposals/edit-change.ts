import { applyPatch } from '../../base/patch/apply-patch';
import { makePatch } from '../../base/patch/make-patch';
import { addsRunnableCode } from '../../markdown/runnable-code';
import { isControlFile } from '../../vault/config/rights';
import type { Context } from '../../vault/context';
import { commitText, type TextChange, type WriteDetails } from '../../writes/commit';
import { hashOf } from '../../writes/journal/reverse';
import type { ProposedChange } from './change';
import type { ChangeKind } from './change-kind';
import { fitPatch } from './fit-patch';
import { renderDiff } from './render-diff';

const VERBS: Partial<Record<ProposedChange['mode'], string>> = {
  create: 'Create',
  append: 'Add to',
  replace: 'Rewrite',
};

/** A change to the text of one note. A change that no other kind matches is of this kind. */
export const editChange: ChangeKind = {
  matches: () => true,
  relayKind: 'proposal',
  verb: ({ base, mode }) => VERBS[base === null ? 'create' : mode] ?? 'Edit',
  render: renderDiff,
  fit: fitPatch,

  preview({ control, t }, { path, base, patch }, fitted) {
    if (!fitted) return {};
    const { current, text } = fitted;
    const hash = hashOf(current) ?? null;
    const isAsProposed = hash === base && applyPatch(current ?? '', patch) === text;
    return {
      patch: isAsProposed ? patch : makePatch(current ?? '', text),
      base: hash,
      warnings: [
        ...(text !== current && addsRunnableCode(path, current, text) ? [t.proposals.runsCode] : []),
        ...(isControlFile(control, path) ? [t.proposals.controlFile] : []),
      ],
      remark: text === current ? t.proposals.alreadyThere : isAsProposed ? undefined : t.proposals.merged,
    };
  },

  write: async (context, { details }, fittedText) => commitIfChanged(context, await fittedText(), details),
};

export function changeKindOf(kinds: readonly ChangeKind[], change: ProposedChange): ChangeKind {
  return kinds.find((kind) => kind.matches(change)) ?? editChange;
}

export async function commitIfChanged(
  context: Context,
  change: TextChange,
  details: WriteDetails,
): Promise<void> {
  if (change.after !== change.before) await commitText(context, change, details);
}
