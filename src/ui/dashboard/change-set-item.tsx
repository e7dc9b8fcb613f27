import { keepChanges } from '../../core/app/changes/decisions';
import { concernLines } from '../../core/app/changes/concern-lines';
import { PERSON } from '../../core/base/caller';
import type { OpenSet } from '../../core/history/sets/open-concerns';
import { confirmUndo } from '../dialogs/undo-dialog';
import { DecisionButton } from '../parts/decision-button';
import { Age } from '../parts/record-labels';
import { useUi } from '../ui-context';

export function ChangeSetItem({ set, files }: OpenSet) {
  const ui = useUi();
  const words = ui.t.history;
  const { id, at, actor } = set;
  const shown = set.changes.at(-1)?.id;
  return (
    <div class="signoff-item">
      <div class="signoff-item-head">
        <span class="signoff-item-title">
          {`${!actor ? words.outside : actor.by === PERSON ? ui.t.log.you : actor.by} · ${words.files(set.files.length)}`}
        </span>
        <Age since={new Date(at).toISOString()} />
      </div>
      {concernLines(ui.t, files).map(({ text }) => (
        <p key={text} class="signoff-item-text">
          {text}
        </p>
      ))}
      <div class="signoff-actions">
        <button type="button" class="mod-cta" onClick={() => confirmUndo(ui, { id, shown })}>
          {words.undoAll}
        </button>
        <DecisionButton
          subject={shown}
          onClick={() => ui.attempt(() => ui.perform(keepChanges, { id, shown }))}
        >
          {words.keep}
        </DecisionButton>
      </div>
    </div>
  );
}
