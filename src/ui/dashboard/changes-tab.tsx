import { useMemo, useState } from 'preact/hooks';
import type { Overview } from '../../core/app/views/overview';
import { plainSummary } from '../../core/app/views/plain-summary';
import { PERSON } from '../../core/base/caller';
import { filterBy } from '../../core/base/text/filter';
import type { ChangeSet } from '../../core/history/sets/change-sets';
import { RecordingState } from '../changes/recording-state';
import { SetCard } from '../changes/set-card';
import { authorName } from '../changes/set-labels';
import { VirtualList } from '../parts/list/virtual-list';
import { Empty } from '../parts/messages';
import { useSnapshot, useUi } from '../ui-context';

export function ChangesTab({ overview: { sets, openSets } }: { overview: Overview }) {
  const { t } = useUi();
  const { recording } = useSnapshot();
  const words = t.reviewTab;
  const [query, setQuery] = useState('');
  const [showsOwn, setShowsOwn] = useState(false);
  const open = new Map(openSets.map(({ set, files }) => [set, files]));
  const shown = useMemo(() => {
    const passes = filterBy(query);
    const textsOf = ({ actor, files }: ChangeSet) => [
      authorName(t, actor),
      plainSummary(t, actor?.summary ?? ''),
      ...files.map(({ path }) => path),
    ];
    return sets.filter(
      (set) => (showsOwn || set.actor?.by !== PERSON) && (!query || passes(textsOf(set).join('\n'))),
    );
  }, [sets, query, showsOwn]);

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
      {shown.length === 0 &&
        recording?.state === 'current' &&
        (query ? (
          <Empty icon="search" title={words.noMatch} hint={words.noMatchHint} />
        ) : (
          <Empty icon="history" title={words.empty} hint={words.emptyHint} />
        ))}
      <VirtualList items={shown} keyOf={({ id }) => id}>
        {(set) => <SetCard set={set} open={open.get(set)} />}
      </VirtualList>
    </>
  );
}
