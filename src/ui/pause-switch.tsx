import { Notice } from 'obsidian';
import { PERSON } from '../core/base/caller';
import type { Pause } from '../core/vault/config/pause';
import { pauseAgents, resumeAgents } from '../core/writes/config/pause-operations';
import { Callout } from './parts/messages';
import { useUi, type UiContext } from './ui-context';

/** Without a question: a kill switch must not hesitate, and one click takes it back. */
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
  return (
    <Callout tone="warning" title={words.title}>
      <p>{words.hint(by === PERSON ? ui.t.review.you : by, reason)}</p>
      <div class="signoff-actions">
        <button type="button" onClick={() => setPaused(ui, false)}>
          {words.resume}
        </button>
      </div>
    </Callout>
  );
}
