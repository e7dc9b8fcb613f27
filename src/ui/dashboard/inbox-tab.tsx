import type { Overview } from '../../core/app/views/overview';
import { asSentence, joinSentences } from '../../core/base/text/sentences';
import { keepDeadRule, type DeadRule } from '../../core/health/dead-rules';
import { acknowledgeAlarm } from '../../core/monitoring/schedules/operations';
import type { AlarmJson, ScheduleJson } from '../../core/monitoring/schedules/schedule-json';
import { isUnsettled } from '../../core/records/drops/skipped-file';
import { RecordingState } from '../changes/recording-state';
import { SetCard } from '../changes/set-card';
import { reviewTogether } from '../dialogs/review/batch-dialog';
import { showRun } from '../dialogs/run-dialog';
import { DecisionButton } from '../parts/decision-button';
import { ExpectsOffer } from '../parts/expects-offer';
import { FileItem } from '../parts/file-item';
import { FileLink, openFile } from '../parts/file-link';
import { Group } from '../parts/list/group';
import { keyByPath, VirtualList } from '../parts/list/virtual-list';
import { Empty } from '../parts/messages';
import { Age, StatusLabel } from '../parts/record-labels';
import { useMayDecide, useSnapshot, useUi } from '../ui-context';
import { MapProblem, SetUpOffer } from './first-steps';
import { agentName } from './log/entry-words';
import { Findings } from './health/findings';
import { BatchItem, RecordItem } from './record-item';
import { UnsettledFiles } from './skipped-item';

export function InboxTab({ overview }: { overview: Overview }) {
  const ui = useUi();
  const { inbox: words } = ui.t.dashboard;
  const { problem, isSetUp, inbox, alarms, unreadable, freshness, activity } = overview;
  const stale = freshness.domains.filter(({ status }) => status === 'WARN_HIGH').map(({ domain }) => domain);
  const proposalItems = inbox.filter(({ rows: [first] }) => first.change && !first.integrityProblem);
  const proposals = proposalItems.flatMap(({ rows }) => rows.map(({ id }) => id));
  const { recording } = useSnapshot();
  const isCalm = overview.needsYou + overview.waitingSets.length === 0 && recording?.state === 'current';
  const records = (areRoutine: boolean) => (
    <VirtualList items={inbox.filter(({ isRoutine }) => isRoutine === areRoutine)} keyOf={({ key }) => key}>
      {({ rows }) => (rows.length > 1 ? <BatchItem rows={rows} /> : <RecordItem row={rows[0]} withActions />)}
    </VirtualList>
  );
  return (
    <>
      {problem && <MapProblem {...problem} />}

      {isCalm && isSetUp && <Empty icon="check-circle" title={words.empty} hint={words.emptyHint} />}
      <VirtualList items={overview.openSets} keyOf={({ set }) => set.id}>
        {({ set }) => <SetCard set={set} />}
      </VirtualList>
      {(overview.needsYou === 0 || recording) && <RecordingState />}
      {!isSetUp && !problem && <SetUpOffer />}
      <VirtualList items={overview.deadRules} keyOf={({ subject }) => subject}>
        {(rule) => <DeadRuleItem rule={rule} />}
      </VirtualList>
      {records(false)}
      <VirtualList items={alarms} keyOf={keyByPath}>
        {(alarm) => <AlarmItem alarm={alarm} schedules={overview.schedules} />}
      </VirtualList>
      {records(true)}
      {proposalItems.length > 1 && (
        <button
          type="button"
          class="signoff-plain signoff-more"
          onClick={() => reviewTogether(ui, proposals)}
        >
          {ui.t.proposals.batch.all(proposals.length)}
        </button>
      )}

      <VirtualList items={overview.waitingSets} keyOf={({ set }) => set.id}>
        {({ set }) => <SetCard set={set} />}
      </VirtualList>
      <Group
        title={words.unreadable}
        items={unreadable}
        keyOf={keyByPath}
        icon="alert-triangle"
        tone="warning"
        startsOpen
      >
        {(file) => <FileItem about={file} />}
      </Group>
      <UnsettledFiles files={overview.left.filter(isUnsettled)} />
      {stale.length > 0 && <p class="signoff-footnote">{ui.t.facts.gate.inInbox(stale)}</p>}
      {activity.length > 0 && (
        <p class="signoff-footnote">
          {words.today(activity.map((each) => ({ ...each, agent: agentName(ui.t, each.agent) })))}
        </p>
      )}
      {!isSetUp && !problem && (
        <section aria-label={words.firstFindings}>
          <div class="signoff-day">{words.firstFindings}</div>
          <Findings isPreview />
        </section>
      )}
    </>
  );
}

function DeadRuleItem({ rule }: { rule: DeadRule }) {
  const ui = useUi();
  const { path, subject } = rule;
  return (
    <FileItem about={rule}>
      <div class="signoff-actions">
        <button type="button" class="mod-cta" onClick={(event) => openFile(ui, path, event)}>
          {ui.t.control.editRule}
        </button>
        <DecisionButton onClick={() => ui.attempt(() => ui.perform(keepDeadRule, { subject }))}>
          {ui.t.control.keepRule}
        </DecisionButton>
      </div>
    </FileItem>
  );
}

function AlarmItem({ alarm, schedules }: { alarm: AlarmJson; schedules: readonly ScheduleJson[] }) {
  const ui = useUi();
  const mayDecide = useMayDecide();
  const words = ui.t.scheduleView;
  const { path, key, name, owner, state, reason, check, since } = alarm;
  const schedule = schedules.find((each) => each.path === path);
  const run = schedule?.runs.find(({ id }) => id !== null && id === alarm.run);
  return (
    <div class="signoff-item">
      <div class="signoff-item-head">
        <FileLink path={path} class="signoff-item-title">
          {name}
        </FileLink>
        <Age since={since} />
      </div>
      <div class="signoff-item-meta">
        <StatusLabel status={state} words={words.states[state]} />
        <span class="signoff-byline">{`${words.kind} · ${owner}`}</span>
      </div>
      <p class="signoff-item-text">{joinSentences(asSentence(reason), ui.t.schedules.check[check])}</p>
      <div class="signoff-actions">
        {run && (
          <button type="button" onClick={() => showRun(ui, name, run)}>
            {words.showRun}
          </button>
        )}
        {mayDecide && (
          <DecisionButton
            subject={key}
            onClick={() => ui.attempt(() => ui.perform(acknowledgeAlarm, { path, key }))}
          >
            {words.acknowledge}
          </DecisionButton>
        )}
        {schedule && run?.brokeHabit && <ExpectsOffer schedule={schedule} onlyNothing />}
      </div>
    </div>
  );
}
