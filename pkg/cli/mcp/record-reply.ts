import type { JsonObject } from '../../../src/core/base/json';
import { wasRedacted } from '../../../src/core/base/secrets/redact';
import type { commonJson } from '../../../src/core/records/common-json';
import { en } from '../../../src/locales/en';
import { REPLY_CHARACTERS } from './reply';
import type { ToolReply } from './tool';

type RecordJson = ReturnType<typeof commonJson> & {
  risk?: string;
  heldBecause?: string | null;
  contract?: JsonObject;
  handoff?: JsonObject;
};

const LAST_EVENTS = 10;

const NEXT: Readonly<Record<string, string>> = {
  draft: 'A planner adds the plan, with the action plan.',
  waiting_approval: 'It needs the person. Do not start until it is queued.',
  queued: 'An executor takes it, with the action claim.',
  running: 'Pass its id as job with each write, renew before leaseUntil, and finish with the action report.',
  review: 'The person, or a reviewer other than its executor, closes it.',
  submitted: 'The person will decide on it.',
  accepted: 'If it has facts, the action fold drafts their change to the canonical note.',
  untriaged: 'It is kept, but counts for nothing until you send what is missing, with the action mend.',
};

export function recordReply(record: RecordJson): ToolReply {
  const { id, status, path, title, hash, trail, contract, handoff, ...fields } = record;
  const isBarred = record.risk === 'forbidden' && status === 'waiting_approval';
  const head = {
    id,
    status,
    path,
    hash,
    nextStep: isBarred
      ? 'It will never be queued: the person has to do it.'
      : record.heldBecause
        ? en.jobs.held(id, record.heldBecause)
        : NEXT[status],
    ...(wasRedacted([contract, handoff]) && { redacted: 'It held a secret, which was taken out.' }),
  };
  const events = trail
    .slice(-LAST_EVENTS)
    .map(({ at, by, relayed, action, to, why }) => ({ at, by, relayed, action, to, why }));
  const whole = { ...fields, ...head, trail: events };
  if (JSON.stringify(whole).length <= REPLY_CHARACTERS) return { json: whole };
  return { json: { ...head, title, more: 'It is too long for one reply. Read the note at path.' } };
}
