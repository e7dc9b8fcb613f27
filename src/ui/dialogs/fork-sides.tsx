import { PERSON } from '../../core/base/caller';
import { localDayAndTime } from '../../core/base/text/time';
import type { TrailEvent } from '../../core/records/trail-event';
import { pickSide } from '../../core/review/decisions/operations';
import { useDesk } from '../desk';
import type { ReviewStepProps } from './decision-form';
import { DialogButtons, useSubmit } from './dialog';

interface ForkSidesProps extends ReviewStepProps {
  readonly id: string;
  readonly sides: readonly (readonly TrailEvent[])[];
}

export function ForkSides({ id, sides, act, leave }: ForkSidesProps) {
  const desk = useDesk();
  const words = desk.t.review;
  const { isBusy, error, submit } = useSubmit();
  return (
    <>
      <div class="signoff-sides">
        {sides.map((side) => {
          const keep = side[side.length - 1]?.id ?? '';
          return (
            <div key={keep} class="signoff-side">
              {side.map(({ id: eventId, at, by, to, why, device }) => (
                <p key={eventId}>
                  <strong>{words.event(by === PERSON ? desk.t.log.you : by, words.status(to))}</strong> {why}
                  <span class="signoff-byline">
                    {[Object.values(localDayAndTime(at)).join(' '), words.onDevice(device)].join(' · ')}
                  </span>
                </p>
              ))}
              <button
                type="button"
                disabled={isBusy}
                onClick={() => submit(() => act(() => desk.perform(pickSide, { id, keep })))}
              >
                {words.keepSide}
              </button>
            </div>
          );
        })}
      </div>
      <DialogButtons error={error}>{leave}</DialogButtons>
    </>
  );
}
