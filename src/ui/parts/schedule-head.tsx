import { shownState, type ScheduleJson } from '../../core/monitoring/schedules/schedule-json';
import { useUi } from '../ui-context';
import { FileLink } from './file-link';
import { StatusLabel } from './record-labels';

export function ScheduleHead({ name, path, when, owner, ...rest }: Omit<ScheduleJson, 'runs'>) {
  const words = useUi().t.scheduleView;
  const state = shownState(rest);
  return (
    <>
      <div class="signoff-item-head">
        <FileLink path={path} class="signoff-item-title">
          {name}
        </FileLink>
        <StatusLabel status={state} words={words.states[state]} />
      </div>
      <span class="signoff-byline">{`${when} · ${owner}`}</span>
    </>
  );
}
