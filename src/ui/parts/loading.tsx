import { useSnapshot, useUi } from '../ui-context';

/**
 * Shows progress until a first result is ready. Checking has several passes, so its bar does not claim to know how far
 * it is.
 */
export function Loading({ label }: { label: string }) {
  const { t } = useUi();
  const { progress } = useSnapshot();
  const counted = progress?.task === 'checking' ? undefined : progress;
  const text = counted ? t.dashboard.progress(counted.task, counted.done, counted.total) : label;
  return (
    <div class="signoff-reading">
      <p class="signoff-hint">{text}</p>
      {progress && (
        <progress key={progress.task} aria-label={label} value={counted?.done} max={counted?.total} />
      )}
    </div>
  );
}
