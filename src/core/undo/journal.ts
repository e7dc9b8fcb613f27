import * as z from 'zod/mini';
import type { LogEntry } from '../log/log-entry';
import type { Context } from '../operation';
import { patchSchema } from '../patch/patch';
import { inertJson } from '../text/inert';
import { readJson } from '../text/json';
import { FORMAT_VERSION } from '../vault/own-note';
import { joinPath } from '../vault/paths';

const reverseSchema = z.discriminatedUnion('kind', [
  /** `unstamp` comes first, and takes back the last-changed property, which is no part of the change. */
  z.object({ kind: z.literal('patch'), patch: patchSchema, unstamp: z.optional(patchSchema) }),
  /** The note was new. With a patch, its lines can also be taken out from among later ones. */
  z.object({ kind: z.literal('remove'), patch: z.optional(patchSchema) }),
  /** The whole earlier text: of a note that an undo removed, or where a patch would be too large. */
  z.object({ kind: z.literal('restore'), text: z.string() }),
  /** The note moved from the entry's first path to its second. */
  z.object({ kind: z.literal('move-back') }),
]);

export type Reverse = z.output<typeof reverseSchema>;

const journalSchema = z.object({
  entry: z.looseObject({
    id: z.string(),
    at: z.string(),
    agent: z.string(),
    action: z.string(),
    summary: z.string(),
    paths: z.array(z.string()).check(z.minLength(1)),
  }),
  reverse: reverseSchema,
});

/** One write: its line for the log, and how to take it back. */
export interface Journal {
  readonly entry: LogEntry;
  readonly reverse: Reverse;
}

/** A journal lies here from before its write until that is logged. What is found here was cut short. */
export function pendingFolder({ control }: Context): string {
  return joinPath(control.places.undo, 'pending');
}

export function pendingPath(context: Context, { id }: LogEntry): string {
  return joinPath(pendingFolder(context), `${id}.md`);
}

export function journalPath({ control }: Context, { id, at }: LogEntry): string {
  return joinPath(control.places.undo, at.slice(0, 10), `${id}.md`);
}

/** Markdown, because that is what reaches a phone. */
export function journalText(journal: Journal): string {
  return `---\nsignoff: undo\nsignoff_version: ${FORMAT_VERSION}\n---\n\n\`\`\`json\n${inertJson(journal, 0)}\n\`\`\`\n`;
}

/** Null for one that is missing, damaged, or of a newer version. */
export async function readJournal({ files }: Context, path: string): Promise<Journal | null> {
  const text = (await files.read(path)) ?? '';
  if (Number(/^signoff_version: (\d+)/m.exec(text)?.[1]) !== FORMAT_VERSION) return null;
  const { value, problem } = readJson(/^\{.*/m.exec(text)?.[0] ?? '');
  return problem ? null : (journalSchema.safeParse(value).data ?? null);
}
