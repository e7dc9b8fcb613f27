import { joinSentences } from '../../core/base/text/sentences';
import { acknowledgeAlarm } from '../../core/monitoring/schedules/operations';
import type { AlarmJson, ScheduleJson } from '../../core/monitoring/schedules/schedule-json';
import { useDesk, useMayDecide } from '../desk';
import { showRun } from '../dialogs/run-dialog';
import { FileLink } from '../parts/file-link';
import { Age, StatusLabel } from '../parts/record-facts';

export function AlarmItem({ alarm, schedules }: { alarm: AlarmJson; schedules: readonly ScheduleJson[] }) {
  const desk = useDesk();
  const mayDecide = useMayDecide();
  const words = desk.t.scheduleView;
  const { path, key, name, owner, state, reason, check, since } = alarm;
  const run = schedules.find((each) => each.path === path)?.runs[0];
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
      <p class="signoff-item-text">{joinSentences(reason, desk.t.schedules.check[check])}</p>
      <div class="signoff-actions">
        {run?.id && run.state === state && (
          <button type="button" onClick={() => showRun(desk, name, run)}>
            {words.showRun}
          </button>
        )}
        {mayDecide && (
          <button
            type="button"
            onClick={() => desk.attempt(() => desk.perform(acknowledgeAlarm, { path, key }))}
          >
            {words.acknowledge}
          </button>
        )}
      </div>
    </div>
  );
}
