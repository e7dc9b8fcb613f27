import { SignoffError } from '../../base/errors';
import { inertCode } from '../../base/text/inert';
import { runScope } from '../../monitoring/schedules/allowed-paths';
import type { Promotion, ProposedChange } from '../../review/proposals/change';
import type { ApprovedChange, ChangeKind } from '../../review/proposals/change-kind';
import { commitIfChanged, editChange } from '../../review/proposals/edit-change';
import { fitPatch } from '../../review/proposals/fit-patch';
import { isControlFile } from '../../vault/config/rights';
import type { Context } from '../../vault/context';
import { openForWrite } from '../../writes/check-write';
import { destinationAt } from '../../writes/destination';
import { linkFromDaily } from './link-from-daily';
import { describePromotion, hotAfter, livingAfter } from './promotion';

/** Adds memory entries to a living note, and then takes them out of the hot memory. */
export const promotionChange: ChangeKind = {
  ...editChange,
  matches: ({ promotion }) => promotion !== undefined,
  verb: () => 'Promote to',

  render(change) {
    const { from, entries } = promotionOf(change);
    const ids = entries.map(({ id }) => inertCode(id)).join(', ');
    return [
      ...editChange.render(change),
      ...(from ? ['', `These then leave ${inertCode(from)}: ${ids}.`] : []),
    ];
  },

  fit: (context, change, current) =>
    change.amended
      ? fitPatch(context, change, current)
      : fitPatch(context, change, current, ({ path }, note) => livingAfter(promotionOf(change), note, path)),

  async preview(context, change, fitted) {
    const { control, t } = context;
    const { from } = promotionOf(change);
    const preview = await editChange.preview(context, change, fitted);
    if (!from || !fitted) return preview;
    const ofHotMemory = isControlFile(control, from) ? [t.proposals.controlFile] : [];
    const warnings = [...new Set([...(preview.warnings ?? []), ...ofHotMemory])];
    return { ...preview, warnings, remark: t.memory.leaves(from) };
  },

  async write(context, approved, fittedText) {
    const living = await fittedText();
    // Plan the removal first, so that nothing is written if the author may not change the hot memory.
    const removal = await planRemoval(context, approved, living.after);
    const { summary, logFields } = describePromotion(promotionOf(approved.change), approved.id);
    await commitIfChanged(context, living, { ...approved.details, summary, ...logFields });
    if (living.before === null)
      await linkFromDaily(context, living.path, {
        reason: summary,
        run: runScope(context, approved.change.run),
        logFields,
      });
    await removal();
  },

  async resume(context, approved) {
    const removal = await planRemoval(context, approved, await context.files.read(approved.change.path));
    await removal();
  },
};

function promotionOf({ promotion = { entries: [] } }: ProposedChange): Promotion {
  return promotion;
}

/** Prepares the write that removes from the hot memory the entries that the text `living` holds. */
async function planRemoval(
  context: Context,
  { id, author, change, details }: ApprovedChange,
  living: string | null,
): Promise<() => Promise<void>> {
  const promotion = promotionOf(change);
  if (!promotion.from) return () => Promise.resolve();
  const asAuthor = { ...context, caller: author };
  const { path, text: before } = await openForWrite(asAuthor, await destinationAt(asAuthor, promotion.from));
  if (path === change.path) throw new SignoffError('conflict', (t) => t.memory.notLiving(path));
  const after = before && hotAfter(promotion, before, living);
  const { summary, logFields } = describePromotion(promotion, id);
  return () =>
    commitIfChanged(context, { path, before, after }, { ...details, summary, mode: 'replace', ...logFields });
}
