import { openContext } from '../../core/app/perform';
import { storeUsage, type StoreUsage } from '../../core/assistant/memory/usage';
import { useDesk, useSnapshot } from '../desk';
import { promoteEntries } from '../dialogs/memory-dialogs';
import { FileLink } from '../parts/file-link';
import { Group } from '../parts/group';
import { Icon } from '../parts/icon';
import { useAnswer } from '../use-answer';

/** Reads again with every snapshot, so it follows edits to the hot memory wherever health is watched. */
export function MemorySection() {
  const { session, t } = useDesk();
  const snapshot = useSnapshot();
  // A note that cannot be read is a health finding.
  const { answer: stores = [] } = useAnswer(() => openContext(session).then(storeUsage), [snapshot]);
  const isFull = stores.some(({ full }) => full);
  return (
    <Group
      title={t.memory.title}
      items={stores}
      keyOf={({ device, name }) => `${device} ${name}`}
      {...(isFull && { icon: 'alert-triangle', tone: 'warning' })}
      startsOpen={isFull || stores.length <= 3}
    >
      {(store) => <StoreItem store={store} />}
    </Group>
  );
}

function StoreItem({ store }: { store: StoreUsage }) {
  const desk = useDesk();
  const { memory: words, dashboard } = desk.t;
  const { name, path, used, limit, percent, full, entries } = store;
  return (
    <div class="signoff-item">
      <div class="signoff-item-head">
        <FileLink path={path ?? ''} class="signoff-item-title">
          {words.store(name)}
        </FileLink>
        <span class={`signoff-status is-${full ? 'warning' : 'good'}`}>
          {full && <Icon name="alert-triangle" />}
          {percent}%
        </span>
      </div>
      <progress max={limit} value={used} aria-label={words.store(name)} />
      <span class="signoff-byline">{words.usage(dashboard.number(used), dashboard.number(limit))}</span>
      {entries.length > 0 && (
        <div class="signoff-actions">
          <button type="button" onClick={() => promoteEntries(desk, entries)}>
            {words.promote}
          </button>
        </div>
      )}
    </div>
  );
}
