import { Notice } from 'obsidian';
import { PERSON } from '../core/base/caller';
import type { Pause } from '../core/vault/config/pause';
import { pauseAgents, resumeAgents } from '../core/writes/config/pause-operations';
import { useDesk, type Desk } from './desk';
import { Callout } from './parts/messages';

/** Without a question: a kill switch must not hesitate, and one click takes it back. */
export function setPaused(desk: Desk, isPaused: boolean): void {
  const words = desk.t.dashboard.paused;
  desk.attempt(async () => {
    await desk.perform(isPaused ? pauseAgents : resumeAgents, {});
    new Notice(isPaused ? words.title : words.resumed);
  });
}

export function PausedCallout({ pause: { by, reason } }: { pause: Pause }) {
  const desk = useDesk();
  const words = desk.t.dashboard.paused;
  return (
    <Callout tone="warning" title={words.title}>
      <p>{words.hint(by === PERSON ? desk.t.review.you : by, reason)}</p>
      <div class="signoff-actions">
        <button type="button" onClick={() => setPaused(desk, false)}>
          {words.resume}
        </button>
      </div>
    </Callout>
  );
}
