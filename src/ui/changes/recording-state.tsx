import { Callout } from '../parts/messages';
import { useSnapshot, useUi } from '../ui-context';

/** Says so while the history is behind the vault, when a list of changes may lack some. */
export function RecordingState() {
  const { t } = useUi();
  const { recording } = useSnapshot();
  const words = t.reviewTab;
  if (recording?.state === 'failed')
    return (
      <Callout tone="error" title={words.notRecorded}>
        {recording.error}
      </Callout>
    );
  if (recording?.state === 'current') {
    const [first, ...others] = recording.unreadable;
    return first ? (
      <Callout tone="warning">{`${first.path}: ${first.message} ${others.length > 0 ? t.history.moreFiles(others.length) : ''}`}</Callout>
    ) : null;
  }
  const text = recording ? t.dashboard.progress('copying', recording.done, recording.total) : words.looking;
  return (
    <div class="signoff-reading">
      <p class="signoff-hint">{text}</p>
      {recording && <progress aria-label={words.looking} value={recording.done} max={recording.total} />}
    </div>
  );
}
