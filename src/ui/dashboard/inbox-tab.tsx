import type { Overview } from '../../core/app/views/overview';
import { useDesk } from '../desk';
import { reviewTogether } from '../dialogs/batch-dialog';
import { FileItem } from '../parts/file-item';
import { Group } from '../parts/group';
import { Empty } from '../parts/messages';
import { byPath, VirtualList } from '../parts/virtual-list';
import { AlarmItem } from './alarm-item';
import { BreachList } from './breach-list';
import { Findings } from './findings';
import { MapProblem, SetUpOffer } from './first-steps';
import { BatchItem, RecordItem } from './record-item';

export function InboxTab({ overview }: { overview: Overview }) {
  const desk = useDesk();
  const { inbox: words } = desk.t.dashboard;
  const { problem, isSetUp, inbox, alarms, unreadable, freshness, activity } = overview;
  const stale = freshness.domains.filter(({ status }) => status === 'WARN_HIGH').map(({ domain }) => domain);
  const proposalItems = inbox.filter(({ rows: [first] }) => first.change && !first.integrityProblem);
  const proposals = proposalItems.flatMap(({ rows }) => rows.map(({ id }) => id));
  const isCalm = overview.needsYou === 0 && unreadable.length === 0;
  return (
    <>
      {problem && <MapProblem {...problem} />}
      {!isSetUp && !problem && <SetUpOffer />}
      {isCalm && isSetUp && <Empty icon="check-circle" title={words.empty} hint={words.emptyHint} />}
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
        {(file) => <FileItem about={file} />}
      </Group>
      {stale.length > 0 && <p class="signoff-footnote">{desk.t.facts.gate.inInbox(stale)}</p>}
      {activity.length > 0 && <p class="signoff-footnote">{words.today(activity)}</p>}
      {!isSetUp && !problem && (
        <section aria-label={words.firstFindings}>
          <div class="signoff-day">{words.firstFindings}</div>
          <Findings isGlance />
        </section>
      )}
    </>
  );
}
