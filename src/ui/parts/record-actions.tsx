import type { RecordRow } from '../../core/app/views/record-view';
import { revertStatus } from '../../core/review/decisions/operations';
import { foldHandoff } from '../../core/review/handoffs/settling';
import { useDesk, useMayDecide } from '../desk';
import { reviewRecords } from '../dialogs/review-dialog';

/** Each decision opens the review dialog, so that what is approved is always what was shown. */
export function RecordActions({ row, inList = false }: { row: RecordRow; inList?: boolean }) {
  const desk = useDesk();
  const mayDecide = useMayDecide();
  const { review } = desk.t;
  const { id, integrityProblem, confirms, decisions, step, needsPerson } = row;
  const button = (label: string, onClick: () => void, isMain = false) => (
    <button key={label} type="button" class={isMain ? 'mod-cta' : undefined} onClick={onClick}>
      {label}
    </button>
  );

  const buttons = (() => {
    if (integrityProblem?.kind === 'conflicted')
      return [button(review.pickSide, () => reviewRecords(desk, [id]), true)];
    if (integrityProblem) {
      return [
        confirms && button(review.confirm, () => reviewRecords(desk, [id], confirms)),
        button(review.revert, () => desk.attempt(() => desk.perform(revertStatus, { id }))),
      ];
    }
    // A list does not show the diff, so there is nothing to say yes or no to yet.
    if (row.change && inList) return [button(desk.t.proposals.review, () => reviewRecords(desk, [id]), true)];
    const offered = decisions.map(({ decision, verb }) =>
      button(
        review.verbs[verb],
        () => reviewRecords(desk, [id], decision),
        needsPerson && decision === 'approve',
      ),
    );
    if (!step) return offered;
    const take = async () =>
      reviewRecords(desk, [step === 'fold' ? (await desk.perform(foldHandoff, { id })).proposal : id]);
    return [button(desk.t.facts.steps[step], () => desk.attempt(take), true), ...offered];
  })();
  return mayDecide && buttons.length > 0 ? <div class="signoff-actions">{buttons}</div> : null;
}
