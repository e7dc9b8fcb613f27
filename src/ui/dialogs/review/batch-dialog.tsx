import { Notice } from 'obsidian';
import { useState } from 'preact/hooks';
import { openReview, type Review } from '../../../core/app/views/operations';
import { decide } from '../../../core/review/decisions/operations';
import { ChangePreview } from '../../parts/change-preview';
import { DecisionButton } from '../../parts/decision-button';
import { LineCounts } from '../../parts/diff';
import { Callout } from '../../parts/messages';
import { useUi, type UiContext } from '../../ui-context';
import { DialogButtons, KeyButton, openDialog, useSubmit, type DialogHandle } from '../dialog';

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

const idOf = ({ row }: Review) => row.id;

function Batch({ dialog, all }: { dialog: DialogHandle; all: readonly Review[] }) {
  const ui = useUi();
  const { batch } = ui.t.proposals;
  const { isBusy, error, submit } = useSubmit();
  const [reviews, setReviews] = useState(all);
  const [ticked, setTicked] = useState(() => all.filter(isRoutine));
  const [failures, setFailures] = useState(new Map<string, string>());
  const [comments, setComments] = useState(new Map<string, string>());
  const toggle = (review: Review) =>
    setTicked(reviews.filter((each) => ticked.includes(each) !== (each === review)));
  const setComment = (about: readonly Review[], text: string) =>
    setComments(new Map([...comments, ...about.map((review) => [idOf(review), text] as const)]));

  // A proposal that no longer applies stays on the page with its reason, and does not hold up the others.
  const decideTicked = async (decision: 'approve' | 'reject') => {
    const failed = new Map<string, string>();
    const rest: Review[] = [];
    for (const review of reviews) {
      const id = idOf(review);
      try {
        const reason = comments.get(id) || undefined;
        if (ticked.includes(review)) await ui.perform(decide, { id, decision, shown: review.shown, reason });
        else rest.push(review);
      } catch (failure) {
        failed.set(id, ui.explain(failure));
        rest.push(await ui.perform(openReview, { id }).catch(() => review));
      }
    }
    const status = ui.t.review.status(decision === 'approve' ? 'applied' : 'rejected');
    if (failed.size < ticked.length) new Notice(batch.done(ticked.length - failed.size, status));
    if (rest.length === 0) return dialog.close();
    dialog.setTitle(batch.title(rest.length));
    setReviews(rest);
    setTicked([]);
    setFailures(failed);
  };
  const deciding = (decision: 'approve' | 'reject') => ({
    subject: reviews,
    disabled: isBusy || ticked.length === 0,
    onClick: () => submit(() => decideTicked(decision)),
  });

  return (
    <>
      <div class="signoff-actions">
        <KeyButton letter="t" onClick={() => setTicked([...reviews])}>
          {batch.tickAll}
        </KeyButton>
        <KeyButton letter="n" onClick={() => setTicked([])}>
          {batch.tickNone}
        </KeyButton>
      </div>
      {reviews.map((review) => {
        const { id, agent, change, remark } = review.row;
        const problem = failures.get(id) ?? remark;
        const comment = comments.get(id) ?? '';
        const mayShare =
          comment !== '' &&
          ticked.includes(review) &&
          ticked.some((other) => comments.get(idOf(other)) !== comment);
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
            <div class="signoff-actions signoff-comment">
              <input
                type="text"
                placeholder={ui.t.review.comment}
                aria-label={batch.commentOn(change?.path ?? id)}
                value={comment}
                onInput={(event) => setComment([review], event.currentTarget.value)}
              />
              {mayShare && (
                <KeyButton onClick={() => setComment(ticked, comment)}>{batch.shareComment}</KeyButton>
              )}
            </div>
          </section>
        );
      })}
      <DialogButtons error={error}>
        <DecisionButton letter="a" class="mod-cta" {...deciding('approve')}>
          {batch.approve(ticked.length)}
        </DecisionButton>
        <DecisionButton letter="r" {...deciding('reject')}>
          {batch.reject(ticked.length)}
        </DecisionButton>
        <KeyButton onClick={() => dialog.leave()}>{ui.t.dialogs.close}</KeyButton>
      </DialogButtons>
    </>
  );
}
