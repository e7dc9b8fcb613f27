import * as z from 'zod/mini';
import { toPlainForms } from './text/normalize';
import { checkOrThrow, textThat } from './validation';

/** The caller's name for the vault's owner in logs and trails. No agent may take it. */
export const PERSON = 'person';
export const UNKNOWN_AGENT = 'unknown';
/** The name for an edit that the caller did not ask for, and that must not count among their changes. */
export const PRODUCT = 'signoff';

/** Who performs an operation: `PERSON`, or an agent's name in lower case. */
export type Caller = string;

export function normalizeAgentName(name: string): string {
  return toPlainForms(name).trim().toLowerCase().replace(/\s+/g, '-');
}

export function isAgentName(name: string): boolean {
  const normalized = normalizeAgentName(name);
  return normalized !== PERSON && /^[\p{L}\p{N}][\p{L}\p{M}\p{N}._@/-]{0,63}$/u.test(normalized);
}

/** Checks the name that an agent gives itself. An agent that gives none is `unknown`, and never the person. */
export function agentCalled(name: string | undefined): Caller {
  if (!name?.trim()) return UNKNOWN_AGENT;
  checkOrThrow(z.object({ agent: textThat(isAgentName, 'agentName') }), { agent: name });
  return normalizeAgentName(name);
}

/** Whether two names may mean one agent. A dropped file may say `claude-code` for `claude`, and a shell call no name. */
export function mayBeSameAgent(one: string, other: string): boolean {
  const familyOf = (name: string) => name.split(/[-/]/)[0];
  const isUnnamed = [one, other].includes(UNKNOWN_AGENT) && ![one, other].includes(PERSON);
  return isUnnamed || familyOf(one) === familyOf(other);
}
