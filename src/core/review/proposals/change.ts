import * as z from 'zod/mini';
import { jsonHash } from '../../base/hash';
import { makePatch } from '../../base/patch/make-patch';
import { bareLines, patchSchema } from '../../base/patch/patch';
import { sectionOf } from '../../markdown/blocks/section';
import { readProperties } from '../../markdown/properties/read-properties';
import type { Payload } from '../../records/record';
import { hashOf } from '../../writes/journal/reverse';
import { EDIT_MODES, propertyValueOf, type EditRequest } from '../../writes/request';

/** What moves, and from where. */
const promotionSchema = z.object({
  /** The hot memory's note. Without one the entries are copies, from Hermes's own memory. */
  from: z.optional(z.string()),
  /** Each as the living note gets it. */
  entries: z.array(z.object({ id: z.string(), lines: z.string() })),
});

export type Promotion = z.output<typeof promotionSchema>;

/** A proposal's payload, as it is stored. The fields that only some changes have decide its `ChangeKind`. */
export const changeSchema = z.looseObject({
  path: z.string().check(z.minLength(1)),
  mode: z.enum([...EDIT_MODES, 'archive']),
  reason: z.optional(z.string()),
  job: z.optional(z.string()),
  run: z.optional(z.string()),
  /** The same for the same request, whatever the note held at the time. */
  request: z.string(),
  /** The note's hash when this was proposed; null when there was no note. */
  base: z.nullable(z.string()),
  patch: patchSchema,
  /** Two modes say more than their patch does, and so still apply where the note has changed right beside them. */
  append: z.optional(z.object({ text: z.string(), heading: z.optional(z.string()), timesThere: z.number() })),
  property: z.optional(
    z.object({
      key: z.string(),
      value: z.union([z.string(), z.number(), z.boolean(), z.array(z.string())]),
      was: z.optional(z.unknown()),
    }),
  ),
  /** For a fold: its handoff, and the hash at which the person accepted that. Only `draftFold` sets it. */
  fold: z.optional(z.object({ handoff: z.string(), hash: z.string() })),
  /** For a fold: the value that each of its keys had in the note when it was drafted. */
  replaces: z.optional(z.array(z.nullable(z.string()))),
  /** For a promotion, whose patch is that of the living note. */
  promotion: z.optional(promotionSchema),
  /** Set for a change that `remember` asked for. */
  remembered: z.optional(z.boolean()),
  /** Set when the person edited the change before approving it. */
  amended: z.optional(z.boolean()),
  /** Where an archived note would go. */
  to: z.optional(z.string()),
});

/** A change as the person edited it, against the note whose hash is `base`. */
export const editedSchema = z.object({ base: z.nullable(z.string()), patch: patchSchema });

export type ProposedChange = z.output<typeof changeSchema>;

/** It was checked when its record was read. */
export function changeOf(payload: Payload): ProposedChange {
  return payload.change as ProposedChange;
}

export function textChange(
  path: string,
  before: string | null,
  after: string,
  request: EditRequest,
): ProposedChange {
  const { mode, text, heading, key = '' } = request;
  const value = mode === 'property' ? propertyValueOf(text) : undefined;
  return {
    path,
    mode,
    request: jsonHash({ path, ...request }).slice(0, 16),
    base: hashOf(before) ?? null,
    patch: makePatch(before ?? '', after),
    ...(mode === 'append' && {
      append: { text, heading, timesThere: before === null ? 0 : timesIn(before, { text, heading }, path) },
    }),
    ...(value !== undefined && {
      property: {
        key,
        value: typeof value === 'object' ? [...value] : value,
        was: readProperties(before ?? '').properties[key],
      },
    }),
  };
}

/** How often the lines of an append stand in its section, or without a heading in the note. */
export function timesIn(
  note: string,
  { text, heading }: { text: string; heading?: string },
  path: string,
): number {
  const { start, end } = heading ? sectionOf(note, heading, path) : { start: 0, end: note.length };
  const framed = (lines: string) =>
    bareLines(lines)
      .map((line) => `\0${line}\n`)
      .join('');
  return framed(note.slice(start, end)).split(framed(text)).length - 1;
}

export function isUndecided(status: string): boolean {
  return status === 'pending' || status === 'outdated';
}
