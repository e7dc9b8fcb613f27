import { isAgentName, normalizeAgentName, type Caller } from '../../base/caller';
import { lastEvent, type RecordState, type SignoffRecord } from '../../records/record';
import { ownerOf, rolesOf } from '../../vault/config/ownership';
import type { Context } from '../../vault/context';
import { jobOf } from './contract';

const ANYONE = /^(?:any(?:one)?|all|auto|none|n\/a|tbd|executor|任意|任何|无)$/;
const USUAL_AGENTS = /^(?:hermes|claude|codex|gemini|opencode|cursor)\b/;

export function assigneeOf(record: RecordState): string | undefined {
  return lastEvent(record, 'assign')?.assignee;
}

/** `hermes` covers `hermes/work`, and `claude` covers `claude-code`. A profile covers only itself. */
export function answersTo(agent: Caller, name: string): boolean {
  return (
    agent === name ||
    (agent.startsWith(name) && !name.includes('/') && /^[/-]/.test(agent.slice(name.length)))
  );
}

/**
 * Whether the caller should get this job when it asks for the next one. An assignment is binding, but a recommended
 * executor matters only here.
 */
export function isMeantFor(record: SignoffRecord, context: Context): boolean {
  const assignee = assigneeOf(record);
  const wanted = assignee === undefined ? recommendedIn(record, context) : [assignee];
  const isWanted = (name: string) =>
    answersTo(context.caller, name) || (!assignee && name.startsWith(`${context.caller}-`));
  return (
    record.status === 'queued' && !record.integrityProblem && (wanted.length === 0 || wanted.some(isWanted))
  );
}

/**
 * The agents that a plan recommends. Planners write "Codex CLI", "codex or claude" or "any", so words that name no
 * executor are ignored, or nobody would get the job.
 */
function recommendedIn({ payload }: RecordState, { control: { owners } }: Context): string[] {
  const words = (jobOf(payload).plan?.recommendedExecutor ?? '')
    .split(/[\s,，、()]+/)
    .map(normalizeAgentName)
    .filter(isAgentName);
  if (owners.length > 0)
    return words.filter((word) => ownerOf(owners, word) && rolesOf(owners, word).includes('executor'));
  return words.filter((word) => (words.length === 1 ? !ANYONE.test(word) : USUAL_AGENTS.test(word)));
}
