import type { Overview } from '../../core/dashboard/overview';
import { nameOf } from '../../core/vault/paths';
import { useDesk } from '../desk';
import { reviewTogether } from '../dialogs/batch-dialog';
import { setUpVault } from '../dialogs/setup-dialog';
import { openFile } from '../parts/file-link';
import { Group } from '../parts/group';
import { byPath, VirtualList } from '../parts/virtual-list';
import { Callout, Empty } from '../parts/messages';
import { AlarmItem } from './alarm-item';
import { BreachList } from './breach-list';
import { BatchItem, FileItem, RecordItem } from './record-item';

export function InboxTab({ overview }: { overview: Overview }) {
  const desk = useDesk();
  const { inbox: words } = desk.t.dashboard;
  const { problem, isSetUp, inbox, alarms, unreadable, freshness, activity } = overview;
  const stale = freshness.domains.filter(({ status }) => status === 'WARN_HIGH').map(({ domain }) => domain);
  const proposalItems = inbox.filter(({ rows: [first] }) => first.change && !first.doubt);
  const proposals = proposalItems.flatMap(({ rows }) => rows.map(({ id }) => id));
  const isCalm = overview.needsYou === 0 && unreadable.length === 0;
  return (
    <>
      {problem && (
        <Callout tone="error" title={words.agentsBlocked}>
          <p>{problem.message}</p>
          <div class="signoff-actions">
            <button type="button" onClick={(event) => openFile(desk, problem.path, event)}>
              {words.openFile(nameOf(problem.path))}
            </button>
          </div>
        </Callout>
      )}
      {!isSetUp && !problem && (
        <Callout tone="info" title={words.notSetUp}>
          <p>{words.notSetUpHint}</p>
          <div class="signoff-actions">
            <button type="button" class="mod-cta" onClick={() => setUpVault(desk)}>
              {desk.t.setup.title}
            </button>
          </div>
        </Callout>
      )}
      {isCalm && <Empty icon="check-circle" title={words.empty} hint={words.emptyHint} />}
      <VirtualList items={inbox} keyOf={({ key }) => key}>
        {({ rows }) =>
          rows.length > 1 ? <BatchItem rows={rows} /> : <RecordItem row={rows[0]} withActions />
        }
      </VirtualList>
      {proposalItems.length > 1 && (
        <button
          type="button"
          class="signoff-plain signoff-more"
          onClick={() => reviewTogether(desk, proposals)}
        >
          {desk.t.proposals.batch.all(proposals.length)}
        </button>
      )}
      <VirtualList items={alarms} keyOf={byPath}>
        {(alarm) => <AlarmItem alarm={alarm} schedules={overview.schedules} />}
      </VirtualList>
      <BreachList breaches={overview.breaches} />
      <Group
        title={words.unreadable}
        items={unreadable}
        keyOf={byPath}
        icon="alert-triangle"
        tone="warning"
        startsOpen
      >
        {(file) => <FileItem {...file} />}
      </Group>
      {stale.length > 0 && <p class="signoff-footnote">{desk.t.facts.gate.inInbox(stale)}</p>}
      {activity.length > 0 && <p class="signoff-footnote">{words.today(activity)}</p>}
    </>
  );
}
