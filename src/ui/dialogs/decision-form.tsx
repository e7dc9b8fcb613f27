import { Notice } from 'obsidian';
import type { ComponentChild } from 'preact';
import { useState } from 'preact/hooks';
import type { Review } from '../../core/dashboard/operations';
import { DEFAULT_DEFERRAL_DAYS } from '../../core/handoffs/handoff-type';
import { decide, revertStatus } from '../../core/records/operations';
import type { Decision } from '../../core/records/record';
import { dayAfter, dayIn } from '../../core/text/time';
import { useDesk } from '../desk';
import { DialogButtons, Field, useSubmit } from './dialog';

export interface ReviewStepProps {
  /** Does the work, then moves on to the next record. */
  readonly act: (work: () => Promise<unknown>) => Promise<void>;
  /** The button that moves on without deciding. */
  readonly leave: ComponentChild;
}

export function DecisionForm({
  review,
  only,
  act,
  leave,
}: ReviewStepProps & { review: Review; only?: Decision }) {
  const desk = useDesk();
  const words = desk.t.review;
  const { row, shown } = review;
  const { isBusy, error, submit } = useSubmit();
  const [reason, setReason] = useState('');
  const [until, setUntil] = useState(() => dayAfter(dayIn(new Date(), undefined), DEFAULT_DEFERRAL_DAYS));
  const offers = row.decisions.filter(({ decision }) => !only || decision === only);

  const make = async (decision: Decision) => {
    const details = { reason: reason || undefined, until: only === 'defer' ? until : undefined };
    const { title, status } = await desk.perform(decide, { id: row.id, decision, shown, ...details });
    new Notice(words.decided(title, words.status(status)));
  };
  const classOf = (decision: Decision) =>
    decision === 'reject' || decision === 'cancel'
      ? only && 'mod-warning'
      : (only ?? 'approve') === decision
        ? 'mod-cta'
        : undefined;

  return (
    <>
      {only === 'defer' && (
        <Field label={words.deferUntil}>
          <input type="date" value={until} onInput={(event) => setUntil(event.currentTarget.value)} />
        </Field>
      )}
      {offers.length > 0 && (
        <Field label={words.comment}>
          <textarea rows={2} value={reason} onInput={(event) => setReason(event.currentTarget.value)} />
        </Field>
      )}
      <DialogButtons error={error}>
        {offers.map(({ decision, verb }) => (
          <button
            key={decision}
            type="button"
            class={classOf(decision)}
            disabled={isBusy}
            onClick={() => submit(() => act(() => make(decision)))}
          >
            {words.verbs[verb]}
          </button>
        ))}
        {row.doubt && !only && (
          <button
            type="button"
            onClick={() => submit(() => act(() => desk.perform(revertStatus, { id: row.id })))}
          >
            {words.revert}
          </button>
        )}
        {leave}
      </DialogButtons>
    </>
  );
}
