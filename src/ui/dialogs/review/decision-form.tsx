import { Notice } from 'obsidian';
import type { ComponentChild } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { mendedFields } from '../../../core/app/views/mend-form';
import type { Review } from '../../../core/app/views/operations';
import type { DecisionOffer } from '../../../core/app/views/record-view';
import { dayAfter, dayIn } from '../../../core/base/time';
import { isReviewed } from '../../../core/history/sets/change-sets';
import { outcomeOf, type Decision } from '../../../core/records/record';
import { allowHere } from '../../../core/review/allow';
import { decide, revertStatus } from '../../../core/review/decisions/operations';
import { DEFAULT_DEFERRAL_DAYS } from '../../../core/review/handoffs/handoff-type';
import { foldHandoff, mendHandoff } from '../../../core/review/handoffs/operations';
import { useWorkBehind } from '../../changes/sets-behind';
import { DecisionButton } from '../../parts/decision-button';
import { useUi } from '../../ui-context';
import { DialogButtons, Field, KeyButton, useSubmit } from '../dialog';
import { confirmUndo, undoOrAsk } from '../undo-dialog';
import { AllowChoice } from './ask-less';
import { MendFields } from './mend-fields';
import { EditableChange, useProposalEdit } from './proposal-edit';

export interface FollowUp {
  /** The id of a record to review next. */
  readonly followUp: string;
}

export interface ReviewStepProps {
  /** Does the work, then moves on to its follow-up if it returns one, or else to the next record. */
  readonly act: (work: () => Promise<FollowUp | void>) => Promise<void>;
  /** The button that moves on without deciding. */
  readonly leave: ComponentChild;
}

const KEYS: Partial<Record<Decision, string>> = { approve: 'a', reject: 'r', defer: 'd' };

export function DecisionForm({
  review,
  only,
  act,
  leave,
}: ReviewStepProps & { review: Review; only?: Decision }) {
  const ui = useUi();
  const words = ui.t.review;
  const { row, shown, preview, hasFacts } = review;
  const { isBusy, error, submit } = useSubmit();
  const [reason, setReason] = useState('');
  const [until, setUntil] = useState(() => dayAfter(dayIn(new Date(), undefined), DEFAULT_DEFERRAL_DAYS));
  const edit = useProposalEdit(review);
  const { edited } = edit;
  const commentBox = useRef<HTMLTextAreaElement>(null);
  const [mend, setMend] = useState(only ? undefined : review.mend);
  const [isTicked, setTicked] = useState(false);
  const [isAllowing, setAllowing] = useState(false);
  const offers = row.decisions.filter(({ decision }) => !only || decision === only);
  const approval = offers.find(({ decision }) => decision === 'approve');
  const overrides = isTicked || approval?.verb === 'override';
  const mayEdit = preview && preview.patch.hunks.length > 0 && approval;

  const rejection = offers.find(({ verb }) => verb === 'reject' || verb === 'rework');
  // Only the sets that were on screen are undone, and as they were then.
  const undoable = (useWorkBehind(row)?.parts ?? []).filter(({ files }) => !files.every(isReviewed));
  const rejectAndUndo = async (offer: DecisionOffer) => {
    await make(offer);
    ui.attempt(async () => {
      let count = 0;
      for (const { set, files, isDoubtful } of undoable) {
        const paths = files.flatMap((file) => (isReviewed(file) ? [] : file.path));
        const input = {
          id: set.id,
          shown: set.changes.at(-1)?.id,
          ...(paths.length < set.files.length && { paths }),
        };
        if (isDoubtful) confirmUndo(ui, input);
        else if (await undoOrAsk(ui, input)) count += paths.length;
      }
      if (count > 0) new Notice(ui.t.history.undone(count));
    });
  };
  const fold = async () => ({ followUp: (await ui.perform(foldHandoff, { id: row.id })).proposal });
  const resubmit = async () => {
    const handoff = review.mend && mend ? mendedFields(review.mend, mend) : {};
    return { followUp: (await ui.perform(mendHandoff, { id: row.id, handoff })).id };
  };
  const make = async ({ decision, verb }: DecisionOffer) => {
    const override = overrides && decision === 'approve' ? reason.trim() : undefined;
    if (override === '' || (verb === 'rework' && reason.trim() === '')) {
      // The person will start typing, and anywhere else that would press the dialog's keys.
      commentBox.current?.focus();
      throw new Error(override === '' ? words.overrideNeedsReason : ui.t.jobs.reworkNeedsComment);
    }
    const details = {
      override,
      reason: reason || undefined,
      until: only === 'defer' ? until : undefined,
      edited: decision === 'approve' ? edited : undefined,
    };
    if (isAllowing && decision === 'approve' && review.allowance) {
      await ui.perform(allowHere, { id: row.id, shown: review.allowance });
      setAllowing(false);
    }
    const { status } = await ui.perform(decide, { id: row.id, decision, shown, ...details });
    new Notice(
      words.decided(
        row.title,
        verb === 'rework' ? words.labels.sentBack : words.status(outcomeOf(decision, status)),
      ),
    );
    if (status !== 'accepted' || !hasFacts) return undefined;
    // If the fold fails the handoff is accepted all the same, and the Inbox keeps it until it is folded.
    return fold().catch((failure: unknown) => void new Notice(ui.explain(failure), 10_000));
  };
  const classOf = (decision: Decision) => {
    if (decision === 'reject' || decision === 'cancel') return only && 'mod-warning';
    return decision === (only ?? 'approve') ? 'mod-cta' : undefined;
  };

  return (
    <>
      {preview && <EditableChange preview={preview} edit={edit} />}
      {mend && <MendFields form={mend} onChange={setMend} />}
      {only === 'defer' && (
        <Field label={words.deferUntil}>
          <input type="date" value={until} onInput={(event) => setUntil(event.currentTarget.value)} />
        </Field>
      )}
      {review.gate?.holds && approval && approval.verb !== 'override' && (
        <label class="signoff-choice">
          <input
            type="checkbox"
            checked={isTicked}
            onChange={(event) => setTicked(event.currentTarget.checked)}
          />
          {words.overrideGate}
        </label>
      )}
      {review.allowance && approval && (
        <AllowChoice allowance={review.allowance} isChosen={isAllowing} onChange={setAllowing} />
      )}
      {offers.length > 0 && !mend && (
        <Field label={overrides ? words.overrideReason : words.comment}>
          <textarea
            ref={commentBox}
            rows={2}
            value={reason}
            onInput={(event) => setReason(event.currentTarget.value)}
          />
        </Field>
      )}
      <DialogButtons error={error}>
        {row.step && !only && (
          <DecisionButton
            subject={review}
            class="mod-cta"
            disabled={isBusy}
            onClick={() => submit(() => act(mend ? resubmit : fold))}
          >
            {mend ? ui.t.facts.mend.resubmit : ui.t.facts.steps.fold}
          </DecisionButton>
        )}
        {offers.map(({ decision, verb }) => (
          <DecisionButton
            key={decision}
            subject={review}
            letter={KEYS[decision]}
            class={classOf(decision)}
            disabled={isBusy}
            onClick={() => submit(() => act(() => make({ decision, verb })))}
          >
            {edited && decision === 'approve' ? ui.t.proposals.approveEdited : words.verbs[verb]}
          </DecisionButton>
        ))}
        {rejection && undoable.length > 0 && (
          <DecisionButton
            subject={review}
            letter="u"
            disabled={isBusy}
            onClick={() => submit(() => act(() => rejectAndUndo(rejection)))}
          >
            {ui.t.reviewTab.andUndo[rejection.verb === 'rework' ? 'rework' : 'reject']}
          </DecisionButton>
        )}
        {mayEdit && (
          <KeyButton letter={edit.isOpen ? undefined : 'e'} onClick={() => edit.setOpen(!edit.isOpen)}>
            {edit.isOpen ? ui.t.proposals.showDiff : ui.t.proposals.edit}
          </KeyButton>
        )}
        {row.integrityProblem && !only && (
          <DecisionButton
            subject={review}
            onClick={() => submit(() => act(() => ui.perform(revertStatus, { id: row.id })))}
          >
            {words.revert}
          </DecisionButton>
        )}
        {leave}
      </DialogButtons>
    </>
  );
}
