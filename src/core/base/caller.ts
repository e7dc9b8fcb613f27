import * as z from 'zod/mini';
import { toPlainForms } from './text/normalize';
import { checkOrThrow, textThat } from './validation';

/** Stands for the person in logs and trails, so no agent may take it. */
export const PERSON = 'person';
export const UNKNOWN_AGENT = 'unknown';

/** `PERSON`, or an agent's name in lower case. */
export type Caller = string;

export function normalizeAgentName(name: string): string {
  return toPlainForms(name).trim().toLowerCase().replace(/\s+/g, '-');
}

export function isAgentName(name: string): boolean {
  const normalized = normalizeAgentName(name);
  return normalized !== PERSON && /^[\p{L}\p{N}][\p{L}\p{M}\p{N}._@/-]{0,63}$/u.test(normalized);
}

/** The caller for a self-declared name. Without one it is the agent `unknown`, never the person. */
export function agentCalled(name: string | undefined): Caller {
  if (!name?.trim()) return UNKNOWN_AGENT;
  checkOrThrow(z.object({ agent: textThat(isAgentName, 'agentName') }), { agent: name });
  return normalizeAgentName(name);
}
