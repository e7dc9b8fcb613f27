import * as z from 'zod/mini';
import { calendarDay, filledText } from '../../base/validation';

// These stand apart from their operations, so that the help can be built without loading search.

const words = filledText.check(z.maxLength(1000));
const count = z.optional(z.int().check(z.positive()));
const offset = z.optional(z.int());

export const searchInput = z.object({
  query: z.optional(z.string().check(z.trim(), z.maxLength(1000))),
  route: z.optional(words),
  tag: z.optional(words),
  since: z.optional(calendarDay),
  until: z.optional(calendarDay),
  all: z.optional(z.boolean()),
  limit: count,
  offset,
});

export const readInput = z.object({
  name: words,
  heading: z.optional(words),
  from: count,
  to: count,
  maxChars: count,
  offset,
});

export const listInput = z.object({
  target: z.optional(z.string().check(z.maxLength(1000))),
  limit: count,
  offset,
});
