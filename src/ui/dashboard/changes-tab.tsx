import { useMemo, useState } from 'preact/hooks';
import { keepSets } from '../../core/app/changes/decisions';
import { summaryBy } from '../../core/app/changes/set-json';
import type { Overview } from '../../core/app/views/overview';
import { plainSummary } from '../../core/app/views/plain-summary';
import { PERSON } from '../../core/base/caller';
import { filterBy } from '../../core/base/text/filter';
import { isReviewed, type ChangeSet } from '../../core/history/sets/change-sets';
import { RecordingState } from '../changes/recording-state';
import { SetCard } from '../changes/set-card';
import { authorName } from '../changes/set-labels';
import { DecisionButton } from '../parts/decision-button';
import { VirtualList } from '../parts/list/virtual-list';
import { Empty } from '../parts/messages';
import { useSnapshot, useUi } from '../ui-context';

export function ChangesTab({ overview: { sets, openSets, waitingSets } }: { overview: Overview }) {
  const ui = useUi();
  const { t } = ui;
  const { recording } = useSnapshot();
  const words = t.reviewTab;
  const [query, setQuery] = useState('');
  const [showsOwn, setShowsOwn] = useState(false);
  const shown = useMemo(() => {
    const passes = filterBy(query);
    const textsOf = ({ actor, files }: ChangeSet) => [
      authorName(t, actor),
      plainSummary(t, summaryBy(t, actor)),
      ...files.map(({ path }) => path),
    ];
    return sets.filter(
      (set) => (showsOwn || set.actor?.by !== PERSON) && (!query || passes(textsOf(set).join('\n'))),
    );
  }, [sets, query, showsOwn]);
  const concerning = new Set([...openSets, ...waitingSets].map(({ set }) => set));
  const quiet = shown
    .filter((set) => set.actor?.by !== PERSON && !concerning.has(set) && !set.files.every(isReviewed))
    .map(({ id, changes }) => ({ id, shown: changes.at(-1)?.id }));

  return (
    <>
      <RecordingState />
      {sets.length > 0 && (
        <div class="signoff-set-filters">
          <input
            type="search"
            placeholder={words.filter}
            aria-label={words.filter}
            value={query}
            onInput={(event) => setQuery(event.currentTarget.value)}
          />
          <label class="signoff-choice">
            <input type="checkbox" checked={showsOwn} onChange={() => setShowsOwn(!showsOwn)} />
            {words.showMine}
          </label>
        </div>
      )}
      {quiet.length > 1 && (
        <DecisionButton
          class="signoff-plain signoff-more"
          subject={quiet[0]?.shown}
          onClick={() => ui.attempt(() => ui.perform(keepSets, { sets: quiet }))}
        >
          {words.keepQuiet(quiet.length)}
        </DecisionButton>
      )}
      {shown.length === 0 &&
        recording?.state === 'current' &&
        (query ? (
          <Empty icon="search" title={words.noMatch} hint={words.noMatchHint} />
        ) : (
          <Empty icon="history" title={words.empty} hint={words.emptyHint} />
        ))}
      <VirtualList items={shown} keyOf={({ id }) => id}>
        {(set) => <SetCard set={set} />}
      </VirtualList>
    </>
  );
}
