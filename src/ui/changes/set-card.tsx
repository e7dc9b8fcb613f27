import { keepChanges } from '../../core/app/changes/decisions';
import { summaryOf } from '../../core/app/changes/set-json';
import { plainSummary } from '../../core/app/views/plain-summary';
import { changesOf, isReviewed, type ChangedFile, type ChangeSet } from '../../core/history/sets/change-sets';
import { confirmUndo } from '../dialogs/undo-dialog';
import { DecisionButton } from '../parts/decision-button';
import { Icon } from '../parts/icon';
import { useSnapshot, useUi } from '../ui-context';
import { openReview } from './open-review';
import { authorName, Concerns, SetSize } from './set-labels';

interface Props {
  readonly set: ChangeSet;

  /** Called before the review opens, for a dialog that would cover it. */
  readonly onLeave?: (then: () => void) => void;
  /** Shows just these files, and no buttons that decide, where the set stands beside something else. */
  readonly only?: readonly ChangedFile[];
}

export function SetCard({ set, onLeave = (then) => then(), only }: Props) {
  const ui = useUi();
  const { t } = ui;
  const { id, at, actor } = set;
  const part = only ? { ...set, files: only, changes: only.flatMap(changesOf) } : set;
  const { files } = part;
  const shown = set.changes.at(-1)?.id;
  const { overview } = useSnapshot();
  const [open, waiting] = [overview?.openSets, overview?.waitingSets].map((sets) =>
    sets?.find((each) => each.set === set)?.files.filter((file) => only?.includes(file) ?? true),
  );
  const concerning = open ?? waiting;
  const isUndone = overview?.undoneSets.has(set);
  const review = () => onLeave(() => openReview(ui, { set: id, file: only?.[0]?.path }));
  return (
    <div class={`signoff-item signoff-set${open?.length ? ' is-open' : ''}`}>
      <div class="signoff-item-head">
        <button type="button" class="signoff-plain signoff-item-title" onClick={review}>
          {authorName(t, actor)}
        </button>
        <time class="signoff-age" dateTime={new Date(at).toISOString()}>
          {t.reviewTab.when(at, Date.now())}
        </time>
      </div>
      <p class="signoff-item-text signoff-set-summary">{plainSummary(ui.t, summaryOf(ui.session, part))}</p>
      <div class="signoff-item-meta">
        <SetSize set={part} />
        {files.every(isReviewed) && (
          <span class="signoff-status is-good">
            <Icon name={isUndone ? 'undo-2' : 'check'} />
            {isUndone ? t.reviewTab.states.undone : t.reviewTab.reviewed}
          </span>
        )}
      </div>
      <Concerns files={concerning ?? files} isSettled={!open} />
      {waiting && <p class="signoff-byline">{t.reviewTab.waiting}</p>}
      {concerning && !only && (
        <div class="signoff-actions">
          <button type="button" class="mod-cta" onClick={review}>
            {t.reviewTab.review}
          </button>
          <button type="button" onClick={() => confirmUndo(ui, { id, shown })}>
            {t.history.undoAll}
          </button>
          <DecisionButton
            subject={shown}
            onClick={() => ui.attempt(() => ui.perform(keepChanges, { id, shown }))}
          >
            {t.history.keep}
          </DecisionButton>
        </div>
      )}
    </div>
  );
}
