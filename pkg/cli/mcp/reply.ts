import type { CallToolResult } from '@modelcontextprotocol/server';
import * as z from 'zod/mini';
import { phraseOf, SignoffError, type ErrorCode } from '../../../src/core/base/errors';
import { isObject } from '../../../src/core/base/json';
import { checkOrThrow } from '../../../src/core/base/validation';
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

/** In `content` alone: many clients show the model nothing else, and an output schema would have to fit errors too. */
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
