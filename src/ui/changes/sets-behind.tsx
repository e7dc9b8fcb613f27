import { useMemo } from 'preact/hooks';
import { workBehind, type WorkBehind } from '../../core/app/changes/work-behind';
import type { RecordRow } from '../../core/app/views/record-view';
import { Callout } from '../parts/messages';
import { useSnapshot, useUi } from '../ui-context';
import { SetCard } from './set-card';

const PATHS_NAMED = 6;

export function useWorkBehind({ work }: RecordRow): WorkBehind | undefined {
  const { overview } = useSnapshot();
  return useMemo(() => work && overview && workBehind(work, overview.sets, overview.rows), [work, overview]);
}

/** Shows what really changed beside an agent's own account of it, in a handoff or a job's report. */
export function SetsBehind({ row, onLeave }: { row: RecordRow; onLeave?: (then: () => void) => void }) {
  const { t } = useUi();
  const words = t.reviewTab;
  const behind = useWorkBehind(row);
  if (!behind) return null;
  const { parts, leftOut } = behind;
  const paths = [...new Set(leftOut.map(({ path }) => path))];
  return (
    <section class="signoff-behind" aria-label={words.reallyChanged}>
      <span class="signoff-label">{words.reallyChanged}</span>
      {parts.length === 0 && <p class="signoff-byline">{words.nothingChanged}</p>}
      {parts.map(({ set, files }) => (
        <SetCard key={set.id} set={set} only={files} onLeave={onLeave} />
      ))}
      {paths.length > 0 && (
        <Callout tone="warning" title={words.leftOut(paths.length)}>
          {words.listOf([
            ...paths.slice(0, PATHS_NAMED),
            ...(paths.length > PATHS_NAMED ? [t.history.moreFiles(paths.length - PATHS_NAMED)] : []),
          ])}
        </Callout>
      )}
    </section>
  );
}
