import { Notice } from 'obsidian';
import { PERSON } from '../core/base/caller';
import { joinSentences } from '../core/base/text/sentences';
import type { Pause } from '../core/vault/config/pause';
import { pauseAgents, resumeAgents } from '../core/writes/config/pause-operations';
import { DecisionButton } from './parts/decision-button';
import { Callout } from './parts/messages';
import { useSnapshot, useUi, type UiContext } from './ui-context';

/** Without a question: a kill switch must not hesitate. Only the buttons that resume are guarded against repeats. */
export function setPaused(ui: UiContext, isPaused: boolean): void {
  const words = ui.t.dashboard.paused;
  ui.attempt(async () => {
    await ui.perform(isPaused ? pauseAgents : resumeAgents, {});
    new Notice(isPaused ? words.title : words.resumed);
  });
}

export function PausedCallout({ pause: { by, reason } }: { pause: Pause }) {
  const ui = useUi();
  const words = ui.t.dashboard.paused;
  const isSetUp = useSnapshot().overview?.isSetUp;
  return (
    <Callout tone="warning" title={words.title}>
      <p>
        {joinSentences(
          isSetUp ? words.told : words.untold,
          by ? words.by(by === PERSON ? ui.t.review.you : by, reason) : '',
        )}
      </p>
      <div class="signoff-actions">
        <DecisionButton onClick={() => setPaused(ui, false)}>{words.resume}</DecisionButton>
      </div>
    </Callout>
  );
}
