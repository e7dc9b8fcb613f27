import { openContext } from '../../../core/app/perform';
import type { Overview } from '../../../core/app/views/overview';
import { storeUsage, type StoreUsage } from '../../../core/assistant/memory/usage';
import { promoteEntries } from '../../dialogs/memory-dialogs';
import { FileLink } from '../../parts/file-link';
import { Icon } from '../../parts/icon';
import { Group } from '../../parts/list/group';
import { useSnapshot, useUi } from '../../ui-context';
import { useAsync } from '../../use-async';
import { Findings } from './findings';
import { GateSection } from './gate-section';

export function HealthTab({ overview }: { overview: Overview }) {
  return (
    <>
      <GateSection freshness={overview.freshness} />
      <MemorySection />
      <Findings />
    </>
  );
}

/**
 * Shows how full the memory stores are. It reads them again with every snapshot, so it follows edits to the hot memory
 * while health is watched.
 */
export function MemorySection() {
  const { session, t } = useUi();
  const snapshot = useSnapshot();
  // An error is not shown here, since a note that cannot be read is already a health finding.
  const { result: stores = [] } = useAsync(() => openContext(session).then(storeUsage), [snapshot]);
  const isFull = stores.some(({ full }) => full);
  return (
    <Group
      title={t.memory.title}
      items={stores.filter(({ used }) => used > 0)}
      keyOf={({ device, name }) => `${device} ${name}`}
      {...(isFull && { icon: 'alert-triangle', tone: 'warning' })}
      startsOpen={isFull || stores.length <= 3}
    >
      {(store) => <StoreItem store={store} />}
    </Group>
  );
}

function StoreItem({ store }: { store: StoreUsage }) {
  const ui = useUi();
  const { memory: words, dashboard } = ui.t;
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
          <button type="button" onClick={() => promoteEntries(ui, entries)}>
            {words.promote}
          </button>
        </div>
      )}
    </div>
  );
}
