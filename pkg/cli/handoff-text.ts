import type { HandoffJson } from '../../src/core/review/handoffs/handoff-json';
import type { Validation } from '../../src/core/review/handoffs/validate';
import { en } from '../../src/locales/en';
import { counted, table } from './output';

/** The pending ones last, where a terminal leaves them in view. */
export function handoffListLines(handoffs: readonly HandoffJson[]): string[] {
  if (handoffs.length === 0) return ['No handoffs.'];
  const pending = handoffs.filter((handoff) => handoff.pending);
  const others = handoffs.filter((handoff) => !handoff.pending);
  const rows = table(
    pending.map(({ id, status, waitingHours, title }) => [
      id,
      status,
      en.dashboard.age(Math.floor((waitingHours ?? 0) * 60)),
      title,
    ]),
  );
  return [
    ...table(others.map(({ id, status, title }) => [id, status, title])),
    ...(others.length > 0 ? [''] : []),
    pending.length > 0 ? 'Pending, and for how long:' : 'Nothing is pending.',
    ...pending.flatMap((handoff, at) => [
      rows[at] ?? '',
      ...standingLines(handoff).map((line) => `  ${line}`),
    ]),
  ];
}

export function standingLines(handoff: HandoffJson): string[] {
  return [...conflictLines(handoff), ...nextStepLines(handoff)];
}

function conflictLines({ conflicts }: HandoffJson): string[] {
  return conflicts.map(({ key, value, other }) => en.facts.conflict(key, value, other.id, other.value));
}

export function nextStepLines({ id, status, pending, proposal }: HandoffJson): string[] {
  if (status === 'untriaged') return [`Send what is missing: signoff handoff mend ${id} --file FIELDS`];
  if (status !== 'accepted' || !pending) return [];
  return [
    proposal ? `Its fold waits for the person: ${proposal}` : `Draft its fold: signoff handoff fold ${id}`,
  ];
}

export function validationLines({ valid, status, problems }: Validation): string[] {
  if (valid) return ['Valid.'];
  const lenient = status === 'submitted' ? ['Submitting would still make sense of this spelling.'] : [];
  return [`Not valid: ${counted(problems.length, 'problem')}.`, ...problems, ...lenient];
}
