import { UNKNOWN_AGENT } from '../../base/caller';
import type { Context } from '../context';
import { mapRightsAt, rightsAt, type Rights } from './rights';

export interface Writers {
  /** What the route map gives. */
  readonly mapped: Rights;
  /** Each agent of the ownership table, and with `agent` null any that it does not list. Empty without a table. */
  readonly agents: readonly (Rights & { readonly agent: string | null })[];
}

export function whoMayWrite(context: Context, path: string): Writers {
  const listed = context.control.owners.map(({ agent }) => agent);
  const agents = listed.length === 0 ? [] : [...new Set(listed), null];
  return {
    mapped: mapRightsAt(context, path),
    agents: agents.map((agent) => ({
      agent,
      ...rightsAt({ ...context, caller: agent ?? UNKNOWN_AGENT }, path),
    })),
  };
}
