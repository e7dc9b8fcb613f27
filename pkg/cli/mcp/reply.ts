import type { CallToolResult } from '@modelcontextprotocol/server';
import * as z from 'zod/mini';
import { phraseOf, SignoffError, type ErrorCode } from '../../../src/core/base/errors';
import { isObject, type JsonObject } from '../../../src/core/base/json';
import { wasRedacted } from '../../../src/core/base/secrets/redact';
import { checkOrThrow } from '../../../src/core/base/validation';
import type { commonJson } from '../../../src/core/records/common-json';
import { en } from '../../../src/locales/en';
import type { ToolReply } from './tool';

/** The most of a note or a list that one reply holds. In Chinese, this is still under Claude Code's 25,000 tokens. */
export const REPLY_CHARACTERS = 16_000;
const PAGE_ITEMS = 50;
const MAX_ERROR_CHARACTERS = 4000;

const NEXT_STEP: Record<ErrorCode, string> = {
  'invalid-input': 'Correct this and call again.',
  'not-found': 'Look it up with search, list or records.',
  refused: 'Do as the message says, or tell the person. Do not get around it with other tools.',
  conflict: 'Look at how things stand now before you try again.',
  io: 'Try once more. If it fails again, tell the person.',
};

/**
 * All goes into `content`: many clients show the model nothing else, and an output schema would have to fit errors too.
 */
export function resultOf({ json, text, isError }: ToolReply, remarks: readonly string[]): CallToolResult {
  const next = isObject(json) ? json.next : undefined;
  const more = typeof next === 'number' ? [`There is more: make the same call with offset ${next}.`] : [];
  const blocks = [
    ...(json === undefined ? [] : [JSON.stringify(json)]),
    ...(text ? [text] : []),
    ...more,
    ...remarks,
  ];
  return { content: blocks.map((each) => ({ type: 'text', text: each })), ...(isError && { isError }) };
}

export function errorReply(error: unknown): ToolReply {
  const code = error instanceof SignoffError ? error.code : undefined;
  const message = phraseOf(error)(en).slice(0, MAX_ERROR_CHARACTERS);
  return {
    json: { error: { code: code ?? 'internal', message, nextStep: NEXT_STEP[code ?? 'io'] } },
    isError: true,
  };
}

/** As many items as fit a reply, and the offset to go on from. */
export function pageOf<Item>(all: readonly Item[], offset = 0, room = REPLY_CHARACTERS, most = PAGE_ITEMS) {
  checkOrThrow(z.object({ offset: z.int().check(z.minimum(0)) }), { offset });
  const items = all
    .slice(offset, offset + most)
    .filter((item, at) => (room -= JSON.stringify(item).length + 1) >= 0 || at === 0);
  const end = offset + items.length;
  return { items, total: all.length, next: end < all.length ? end : null };
}

type RecordJson = ReturnType<typeof commonJson> & {
  risk?: string;
  heldBecause?: string | null;
  approvalComment?: string | null;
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
    ...(record.approvalComment && { approvalComment: record.approvalComment }),
    ...(wasRedacted([contract, handoff]) && { redacted: 'It held a secret, which was taken out.' }),
  };
  const events = trail
    .slice(-LAST_EVENTS)
    .map(({ at, by, relayed, action, to, why }) => ({ at, by, relayed, action, to, why }));
  const whole = { ...fields, ...head, trail: events };
  if (JSON.stringify(whole).length <= REPLY_CHARACTERS) return { json: whole };
  return { json: { ...head, title, more: 'It is too long for one reply. Read the note at path.' } };
}
