import { VAULT_CLASS } from '../../monitoring/schedules/schedule';
import type { ActivityData, HealthRule, RuleFinding } from '../rule';

/** Reports a job that works on the vault from a folder where its agent does not load the vault's instructions. */
export const blindSchedule: HealthRule = { checkActivity };

async function checkActivity({ context: { control, t }, recurring }: ActivityData): Promise<RuleFinding[]> {
  return (await recurring()).flatMap(({ schedule: { stateClass, origin, path } }) => {
    if (stateClass !== VAULT_CLASS || !origin?.blind || !control.instructions) return [];
    const message = t.scheduleView.rules.blind(control.instructions.path, origin.jobId);
    return { severity: 'warning', path, message, fixes: [] };
  });
}
