import { normalizeAgentName } from '../../../../base/caller';
import { isHiddenName } from '../../../../base/paths';
import type { Context } from '../../../../vault/context';
import { momentIn } from '../../timing';
import type { SchedulerHost } from '../scheduler-host';
import { trimmedText, type FoundJob } from '../scheduler-snapshot';

/** Finds the profiles of the Hermes in `home`, or in its usual place. Each profile is a whole home of its own. */
export async function hermesHomes(machine: SchedulerHost, home?: string) {
  const root = (await machine.resolve(home || (await usualHome(machine)))).replace(/\/profiles\/[^/]+$/, '');
  const named = (await machine.list(`${root}/profiles`))
    .filter((name) => !isHiddenName(name))
    .map((name) => ({ owner: `hermes/${normalizeAgentName(name)}`, folder: `${root}/profiles/${name}` }));
  return { root, profiles: [{ owner: 'hermes', folder: root }, ...named] };
}

async function usualHome(machine: SchedulerHost): Promise<string> {
  const { HERMES_HOME, LOCALAPPDATA } = machine.env;
  const onWindows = `${LOCALAPPDATA}/hermes`;
  const isOnWindows = LOCALAPPDATA && (await machine.modifiedAt(onWindows)) !== null;
  return HERMES_HOME?.trim() || (isOnWindows ? onWindows : '~/.hermes');
}

/** One Hermes home, while it is being read. */
export interface Profile {
  readonly machine: SchedulerHost;
  readonly context: Context;
  readonly home: string;
  readonly zone: FoundJob['zone'];
  readonly scrub: (text: string) => string;
}

/** Reads a time as Hermes does: one without an offset is by the machine's clock. */
export function timeOf({ machine }: Profile, value: unknown): number | undefined {
  return momentIn(trimmedText(value), machine.zone);
}
