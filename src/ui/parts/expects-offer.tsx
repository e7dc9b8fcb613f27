import { setExpects } from '../../core/monitoring/schedules/operations';
import { NOTHING } from '../../core/monitoring/schedules/schedule';
import type { ScheduleJson } from '../../core/monitoring/schedules/schedule-json';
import { useMayDecide, useUi } from '../ui-context';
import { DecisionButton } from './decision-button';

/** The buttons that give a schedule without `expects` one: what it seems to change, or that it need change nothing. */
export function ExpectsOffer({ schedule, onlyNothing }: { schedule: ScheduleJson; onlyNothing?: boolean }) {
  const ui = useUi();
  const words = ui.t.scheduleView;
  const { id: name, suggestedExpects, expects, unchecked, runs } = schedule;
  if (!useMayDecide() || expects.length > 0) return null;
  const names = suggestedExpects.map((target) => (target === 'daily' ? words.dailyNote : target));
  const offer = (targets: readonly string[], label: string) => (
    <DecisionButton
      subject={`${name} ${label}`}
      onClick={() => ui.attempt(() => ui.perform(setExpects, { name, expects: [...targets] }))}
    >
      {label}
    </DecisionButton>
  );
  return (
    <>
      {!onlyNothing && suggestedExpects.length > 0 && offer(suggestedExpects, words.expect(names))}
      {(unchecked || runs[0]?.brokeHabit) && offer([NOTHING], words.expectNothing)}
    </>
  );
}
