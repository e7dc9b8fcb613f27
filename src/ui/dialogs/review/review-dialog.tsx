import { Notice } from 'obsidian';
import { useEffect, useState } from 'preact/hooks';
import { listInbox, openReview, type Review } from '../../../core/app/views/operations';
import { PERSON } from '../../../core/base/caller';
import { SignoffError } from '../../../core/base/errors';
import { localDayAndTime } from '../../../core/base/time';
import { outcomeOf, type Decision } from '../../../core/records/record';
import type { TrailEvent } from '../../../core/records/trail';
import { pickSide } from '../../../core/review/decisions/operations';
import { openReview as openSetReview } from '../../changes/open-review';
import { SetsBehind } from '../../changes/sets-behind';
import { DecisionButton } from '../../parts/decision-button';
import { Details } from '../../parts/details';
import { Callout } from '../../parts/messages';
import { Byline, RiskBadge, StatusLabel } from '../../parts/record-labels';
import { useUi, type UiContext } from '../../ui-context';
import { DialogButtons, KeyButton, openDialog, useSubmit, type DialogHandle } from '../dialog';
import { JobSetting } from './ask-less';
import { DecisionForm, type FollowUp, type ReviewStepProps } from './decision-form';

/**
 * Shows some records for review, one after another. With `only`, the person has chosen a decision and is shown what it
 * covers.
 */
export function reviewRecords(ui: UiContext, ids: readonly string[], only?: Decision): void {
  openDialog(ui, ui.t.plugin.name, (dialog) => <ReviewQueue dialog={dialog} ids={ids} only={only} />);
}

export function reviewNext(ui: UiContext): void {
  ui.attempt(async () => {
    const ids = await ui.perform(listInbox, {});
    const [worst] = ui.monitor.snapshot.overview?.openSets ?? [];
    if (worst) openSetReview(ui, { set: worst.set.id });
    else if (ids.length > 0) reviewRecords(ui, ids);
    else new Notice(ui.t.review.nothingToReview);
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
  const ui = useUi();
  const words = ui.t.review;
  const [index, setIndex] = useState(0);
  const [review, setReview] = useState<Review | undefined>(undefined);
  const [notice, setNotice] = useState('');
  // What follows from a step, such as a handoff's fold, is shown before the queue goes on.
  const [followUp, setFollowUp] = useState<FollowUp | undefined>(undefined);
  const id = followUp?.followUp ?? ids[index] ?? '';

  // The record is read once and not updated, since what is on screen must not change while the person decides.
  const load = () =>
    ui.perform(openReview, { id }).then(setReview, (error: unknown) => setNotice(ui.explain(error)));
  useEffect(() => void load(), [id, followUp]);
  useEffect(() => {
    const position = ids.length > 1 ? words.position(index + 1, ids.length) : undefined;
    if (review) dialog.setTitle(words.title(review.row.isFold ? 'facts' : review.row.kind, position));
  }, [review]);

  const next = (following?: FollowUp) => {
    if (!following && index + 1 === ids.length) return dialog.close();
    setReview(undefined);
    setNotice('');
    setFollowUp(following);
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
    <KeyButton letter={ids.length > 1 ? 's' : undefined} onClick={() => dialog.leave(next)}>
      {ids.length > 1 ? words.skip : ui.t.dialogs.close}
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
      {review.gate?.holds && row.label !== 'held' && <Callout tone="warning">{ui.t.facts.gate.held}</Callout>}
      <Details details={review.details} onLeave={dialog.leave} />
      {review.obstacle && (
        <JobSetting key={JSON.stringify(review.obstacle)} obstacle={review.obstacle} onSaved={load} />
      )}
      <SetsBehind row={row} onLeave={(then) => dialog.leave(() => (dialog.close(), then()))} />
      {row.integrityProblem?.kind === 'conflicted' ? (
        <ForkSides id={row.id} sides={row.integrityProblem.sides} act={act} leave={leave} />
      ) : (
        <DecisionForm review={review} only={followUp ? undefined : only} act={act} leave={leave} />
      )}
    </>
  );
}

interface ForkSidesProps extends ReviewStepProps {
  readonly id: string;
  readonly sides: readonly (readonly TrailEvent[])[];
}

function ForkSides({ id, sides, act, leave }: ForkSidesProps) {
  const ui = useUi();
  const words = ui.t.review;
  const { isBusy, error, submit } = useSubmit();
  return (
    <>
      <div class="signoff-sides">
        {sides.map((side) => {
          const keep = side[side.length - 1]?.id ?? '';
          return (
            <div key={keep} class="signoff-side">
              {side.map(({ id: eventId, at, by, to, decision, why, device }) => (
                <p key={eventId}>
                  <strong>
                    {words.event(by === PERSON ? ui.t.log.you : by, words.status(outcomeOf(decision, to)))}
                  </strong>{' '}
                  {why}
                  <span class="signoff-byline">
                    {[
                      Object.values(localDayAndTime(at)).join(' '),
                      words.onDevice(device === ui.session.ids.device()),
                    ].join(' · ')}
                  </span>
                </p>
              ))}
              <DecisionButton
                disabled={isBusy}
                onClick={() => submit(() => act(() => ui.perform(pickSide, { id, keep })))}
              >
                {words.keepSide}
              </DecisionButton>
            </div>
          );
        })}
      </div>
      <DialogButtons error={error}>{leave}</DialogButtons>
    </>
  );
}
