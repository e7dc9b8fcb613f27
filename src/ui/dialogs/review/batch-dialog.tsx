import { Notice } from 'obsidian';
import { useState } from 'preact/hooks';
import { openReview, type Review } from '../../../core/app/views/operations';
import { decide } from '../../../core/review/decisions/operations';
import { ChangePreview } from '../../parts/change-preview';
import { LineCounts } from '../../parts/diff';
import { Callout } from '../../parts/messages';
import { useUi, type UiContext } from '../../ui-context';
import { DialogButtons, Field, openDialog, useSubmit, type DialogHandle } from '../dialog';

/** Shows several proposals on one page, the oldest first, which is the order in which they build on each other. */
export function reviewTogether(ui: UiContext, ids: readonly string[]): void {
  ui.attempt(async () => {
    const reviews: Review[] = [];
    for (const id of ids) reviews.push(await ui.perform(openReview, { id }));
    reviews.sort((a, b) => Date.parse(a.row.since) - Date.parse(b.row.since));
    openDialog(ui, ui.t.proposals.batch.title(ids.length), (dialog) => (
      <Batch dialog={dialog} all={reviews} />
    ));
  });
}

function isRoutine({ row, preview, edited }: Review): boolean {
  return (
    row.status === 'pending' &&
    !row.integrityProblem &&
    !row.hasConflict &&
    !edited &&
    preview?.warnings.length === 0
  );
}

function Batch({ dialog, all }: { dialog: DialogHandle; all: readonly Review[] }) {
  const ui = useUi();
  const { batch } = ui.t.proposals;
  const { isBusy, error, submit } = useSubmit();
  const [reviews, setReviews] = useState(all);
  const [ticked, setTicked] = useState(() => all.filter(isRoutine));
  const [failures, setFailures] = useState(new Map<Review, string>());
  const [reason, setReason] = useState('');
  const toggle = (review: Review) =>
    setTicked(reviews.filter((each) => ticked.includes(each) !== (each === review)));

  // A proposal that no longer applies stays on the page with its reason, and does not hold up the others.
  const decideTicked = async (decision: 'approve' | 'reject') => {
    const failed = new Map<Review, string>();
    for (const review of ticked) {
      const input = { id: review.row.id, decision, shown: review.shown, reason: reason || undefined };
      await ui.perform(decide, input).catch((failure: unknown) => failed.set(review, ui.explain(failure)));
    }
    const rest = reviews.filter((review) => !ticked.includes(review) || failed.has(review));
    const status = ui.t.review.status(decision === 'approve' ? 'applied' : 'rejected');
    if (failed.size < ticked.length) new Notice(batch.done(ticked.length - failed.size, status));
    if (rest.length === 0) return dialog.close();
    dialog.setTitle(batch.title(rest.length));
    dialog.focus();
    setReviews(rest);
    setTicked([]);
    setFailures(failed);
  };
  const isIdle = isBusy || ticked.length === 0;

  return (
    <>
      {reviews.map((review) => {
        const { id, agent, change, remark } = review.row;
        const problem = failures.get(review) ?? remark;
        return (
          <section key={id} class="signoff-batch-item">
            <label class="signoff-choice">
              <input type="checkbox" checked={ticked.includes(review)} onChange={() => toggle(review)} />
              <span>
                <strong>{change?.path}</strong> {change && <LineCounts {...change} />}
                <span class="signoff-byline">{[agent, change?.reason].filter(Boolean).join(' · ')}</span>
              </span>
            </label>
            {problem && <Callout tone="error">{problem}</Callout>}
            {review.preview && <ChangePreview preview={review.preview} />}
          </section>
        );
      })}
      <Field label={ui.t.review.comment}>
        <textarea rows={2} value={reason} onInput={(event) => setReason(event.currentTarget.value)} />
      </Field>
      <DialogButtons error={error}>
        <button
          type="button"
          class="mod-cta"
          disabled={isIdle}
          onClick={() => submit(() => decideTicked('approve'))}
        >
          {batch.approve(ticked.length)}
        </button>
        <button type="button" disabled={isIdle} onClick={() => submit(() => decideTicked('reject'))}>
          {batch.reject(ticked.length)}
        </button>
        <button type="button" onClick={dialog.close}>
          {ui.t.dialogs.close}
        </button>
      </DialogButtons>
    </>
  );
}
