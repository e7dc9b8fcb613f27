import * as z from 'zod/mini';
import { hashOf, jsonHash } from '../../base/hash';
import { makePatch } from '../../base/patch/make-patch';
import { bareLines, patchSchema } from '../../base/patch/patch';
import { sectionOf } from '../../markdown/blocks/section';
import { readProperties } from '../../markdown/properties/read-properties';
import type { Payload } from '../../records/record';
import { EDIT_MODES, propertyValueIn, type EditRequest } from '../../writes/request';

/** The memory entries that a promotion moves, and where they come from. */
const promotionSchema = z.object({
  /** The path of the hot memory's note. Absent when the entries are copied from Hermes's own memory. */
  from: z.optional(z.string()),
  /** Each entry's lines as they will be written to the living note. */
  entries: z.array(z.object({ id: z.string(), lines: z.string() })),
});

export type Promotion = z.output<typeof promotionSchema>;

/** A proposal's payload, as it is stored. The fields that only some changes have decide its `ChangeKind`. */
export const changeSchema = z.looseObject({
  path: z.string().check(z.minLength(1)),
  mode: z.enum([...EDIT_MODES, 'archive', 'move']),
  reason: z.optional(z.string()),
  job: z.optional(z.string()),
  run: z.optional(z.string()),
  /** A hash of the request alone, so that a repeated request is recognised even if the note has changed. */
  request: z.string(),
  /** The note's hash when this was proposed; null when there was no note. */
  base: z.nullable(z.string()),
  patch: patchSchema,
  /** Appends and property changes also store the request, so they still apply when nearby edits break the patch. */
  append: z.optional(z.object({ text: z.string(), heading: z.optional(z.string()), timesThere: z.number() })),
  property: z.optional(
    z.object({
      key: z.string(),
      value: z.union([z.string(), z.number(), z.boolean(), z.array(z.string())]),
      was: z.optional(z.unknown()),
    }),
  ),
  /** For a fold: the handoff's id, and its hash when the person accepted it. Only `draftFold` sets this. */
  fold: z.optional(z.object({ handoff: z.string(), hash: z.string() })),
  /** For a fold: the value that each of its keys had in the note when it was drafted. */
  replaces: z.optional(z.array(z.nullable(z.string()))),
  /** Set for a promotion. The patch is then the change to the living note. */
  promotion: z.optional(promotionSchema),
  /** Set for a change that `remember` asked for. */
  remembered: z.optional(z.boolean()),
  /** Set when the person edited the change before approving it. */
  amended: z.optional(z.boolean()),
  /** Where an archived or moved file would go. */
  to: z.optional(z.string()),
});

/** A change as the person edited it, against the note whose hash is `base`. */
export const editedSchema = z.object({ base: z.nullable(z.string()), patch: patchSchema });

export type ProposedChange = z.output<typeof changeSchema>;

/** A proposal's change. The cast is safe because the payload was validated when the record was read. */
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
  const value = mode === 'property' ? propertyValueIn(before ?? '', key, text) : undefined;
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

/** How many times an append's lines occur in its section, or in the whole note if it has no heading. */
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

/** Up to version 0.2.0, only the start of its reason showed that `remember` had asked for a change. */
export function isRemembered({ remembered, reason }: ProposedChange): boolean {
  return remembered ?? reason?.startsWith('Remember: ') ?? false;
}
