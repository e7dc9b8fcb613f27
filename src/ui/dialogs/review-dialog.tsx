import { Notice } from 'obsidian';
import { useEffect, useState } from 'preact/hooks';
import { listInbox, openReview, type Review } from '../../core/app/views/operations';
import { SignoffError } from '../../core/base/errors';
import type { Decision } from '../../core/records/record';
import { useDesk, type Desk } from '../desk';
import { Details } from '../parts/details';
import { Callout } from '../parts/messages';
import { Byline, RiskBadge, StatusLabel } from '../parts/record-facts';
import { DecisionForm, type ReviewStepProps, type Sequel } from './decision-form';
import { DialogButtons, KeyButton, openDialog, type DialogHandle } from './dialog';
import { ForkSides } from './fork-sides';

/** Walks through some records. With `only`, the person has chosen a decision and is shown what it covers. */
export function reviewRecords(desk: Desk, ids: readonly string[], only?: Decision): void {
  openDialog(desk, desk.t.plugin.name, (dialog) => <ReviewQueue dialog={dialog} ids={ids} only={only} />);
}

export function reviewNext(desk: Desk): void {
  desk.attempt(async () => {
    const ids = await desk.perform(listInbox, {});
    if (ids.length > 0) reviewRecords(desk, ids);
    else new Notice(desk.t.review.nothingToReview);
  });
}

function ReviewQueue({
  dialog,
  ids,
  only,
}: {
  dialog: DialogHandle;
  ids: readonly string[];
  only?: Decision;
}) {
  const desk = useDesk();
  const words = desk.t.review;
  const [index, setIndex] = useState(0);
  const [review, setReview] = useState<Review | undefined>(undefined);
  const [notice, setNotice] = useState('');
  // What follows from a step, such as a handoff's fold, is shown before the queue goes on.
  const [sequel, setSequel] = useState<Sequel | undefined>(undefined);
  const id = sequel?.sequel ?? ids[index] ?? '';

  // It is read once and not kept up: what is on screen must not change under the person's hand.
  const load = () =>
    desk.perform(openReview, { id }).then(setReview, (error: unknown) => setNotice(desk.explain(error)));
  useEffect(() => void load(), [id, sequel]);
  useEffect(() => {
    const position = ids.length > 1 ? words.position(index + 1, ids.length) : undefined;
    if (review) dialog.setTitle(words.title(review.row.kind, position));
  }, [review]);

  const next = (following?: Sequel) => {
    if (!following && index + 1 === ids.length) return dialog.close();
    setReview(undefined);
    setNotice('');
    setSequel(following);
    if (!following) setIndex(index + 1);
    dialog.focus();
  };
  const act: ReviewStepProps['act'] = async (work) => {
    try {
      next((await work()) ?? undefined);
    } catch (error) {
      if (error instanceof SignoffError && error.code === 'conflict') await load();
      throw error;
    }
  };
  const leave = (
    <KeyButton letter={ids.length > 1 ? 's' : undefined} onClick={() => next()}>
      {ids.length > 1 ? words.skip : desk.t.dialogs.close}
    </KeyButton>
  );
  if (!review) return notice ? <DialogButtons error={notice}>{leave}</DialogButtons> : null;

  const { row, edited } = review;
  return (
    <>
      <div class="signoff-item-meta">
        <RiskBadge row={row} />
        <StatusLabel status={row.label} />
        <Byline row={row} />
      </div>
      {row.remark && !['untriaged', 'held'].includes(row.label) && (
        <Callout tone="warning">{row.remark}</Callout>
      )}
      {edited && <Callout tone="warning">{words.edited}</Callout>}
      {review.gate?.holds && row.label !== 'held' && (
        <Callout tone="warning">{desk.t.facts.gate.held}</Callout>
      )}
      <Details details={review.details} onLeave={dialog.close} />
      {row.integrityProblem?.kind === 'conflicted' ? (
        <ForkSides id={row.id} sides={row.integrityProblem.sides} act={act} leave={leave} />
      ) : (
        <DecisionForm review={review} only={sequel ? undefined : only} act={act} leave={leave} />
      )}
    </>
  );
}
