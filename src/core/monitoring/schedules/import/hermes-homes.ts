import { normalizeAgentName } from '../../../base/caller';
import { isHiddenName } from '../../../base/vault/paths';
import type { Machine } from './machine';

/** The Hermes in `home`, or in its usual place. Each profile is a whole home of its own. */
export async function hermesHomes(machine: Machine, home?: string) {
  const root = (await machine.resolve(home || (await usualHome(machine)))).replace(/\/profiles\/[^/]+$/, '');
  const named = (await machine.list(`${root}/profiles`))
    .filter((name) => !isHiddenName(name))
    .map((name) => ({ owner: `hermes/${normalizeAgentName(name)}`, folder: `${root}/profiles/${name}` }));
  return { root, profiles: [{ owner: 'hermes', folder: root }, ...named] };
}

async function usualHome(machine: Machine): Promise<string> {
  const { HERMES_HOME, LOCALAPPDATA } = machine.env;
  const onWindows = `${LOCALAPPDATA}/hermes`;
  const isOnWindows = LOCALAPPDATA && (await machine.modifiedAt(onWindows)) !== null;
  return HERMES_HOME?.trim() || (isOnWindows ? onWindows : '~/.hermes');
}
