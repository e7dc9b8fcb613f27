import type { RecordRow } from '../../core/app/views/record-view';
import { revertStatus } from '../../core/review/decisions/operations';
import { foldHandoff } from '../../core/review/handoffs/operations';
import { reviewRecords } from '../dialogs/review/review-dialog';
import { useMayDecide, useUi } from '../ui-context';
import { DecisionButton } from './decision-button';

/** Each decision opens the review dialog, so that what is approved is always what was shown. */
export function RecordActions({ row, inList = false }: { row: RecordRow; inList?: boolean }) {
  const ui = useUi();
  const mayDecide = useMayDecide();
  const { review } = ui.t;
  const { id, integrityProblem, confirms, decisions, step, needsPerson } = row;
  const button = (label: string, onClick: () => void, isMain = false) => (
    <DecisionButton key={label} class={isMain ? 'mod-cta' : undefined} onClick={onClick}>
      {label}
    </DecisionButton>
  );

  const buttons = (() => {
    if (integrityProblem?.kind === 'conflicted')
      return [button(review.pickSide, () => reviewRecords(ui, [id]), true)];
    if (integrityProblem) {
      return [
        confirms && button(review.confirm, () => reviewRecords(ui, [id], confirms)),
        button(review.revert, () => ui.attempt(() => ui.perform(revertStatus, { id }))),
      ];
    }
    // A list does not show the diff, so there is nothing to say yes or no to yet.
    if (row.change && inList) return [button(ui.t.proposals.review, () => reviewRecords(ui, [id]), true)];
    const offered = decisions.map(({ decision, verb }) =>
      button(
        review.verbs[verb],
        () => reviewRecords(ui, [id], decision),
        needsPerson && decision === 'approve',
      ),
    );
    if (!step) return offered;
    const take = async () =>
      reviewRecords(ui, [step === 'fold' ? (await ui.perform(foldHandoff, { id })).proposal : id]);
    return [button(ui.t.facts.steps[step], () => ui.attempt(take), true), ...offered];
  })();
  return mayDecide && buttons.length > 0 ? <div class="signoff-actions">{buttons}</div> : null;
}
