import * as z from 'zod/mini';
import { patchSchema } from '../../base/patch/patch';
import { inertJson } from '../../base/text/inert';
import { readJson } from '../../base/text/json';
import { joinPath } from '../../base/vault/paths';
import type { Context } from '../../vault/context';
import { FORMAT_VERSION, ownNoteHead } from '../../vault/own-note';
import type { LogEntry } from '../log/log-entry';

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

const pendingSchema = z.object({
  entry: z.looseObject({
    id: z.string(),
    at: z.string(),
    agent: z.string(),
    action: z.string(),
    summary: z.string(),
    paths: z.array(z.string()).check(z.minLength(1)),
  }),
  reverse: z.optional(reverseSchema),
  mark: z.optional(z.string()),
});

/** A write that is about to be made, with its line for the log. One to a record or a list has no reverse. */
export interface PendingWrite {
  readonly entry: LogEntry;
  readonly reverse?: Reverse;
  /** Text that the file holds if, and only if, the write was made. */
  readonly mark?: string;
}

/** A write that can be taken back. */
export interface Journal extends PendingWrite {
  readonly reverse: Reverse;
}

/** A journal lies here from before its write until that is logged. What is found here was cut short. */
export function pendingFolder({ control }: Context): string {
  return joinPath(control.folders.undo, 'pending');
}

export function pendingPath(context: Context, { id }: LogEntry): string {
  return joinPath(pendingFolder(context), `${id}.md`);
}

export function journalPath({ control }: Context, { id, at }: LogEntry): string {
  return joinPath(control.folders.undo, at.slice(0, 10), `${id}.md`);
}

/** Markdown, because that is what reaches a phone. */
export function journalText(content: object): string {
  return `${ownNoteHead('undo')}\`\`\`json\n${inertJson(content, 0)}\n\`\`\`\n`;
}

/** Undefined for a text that is damaged, of a newer version, or about something else. */
export function parseJournalText<Content>(
  text: string | null,
  schema: z.ZodMiniType<Content>,
): Content | undefined {
  if (!text || Number(/^signoff_version: (\d+)/m.exec(text)?.[1]) !== FORMAT_VERSION) return undefined;
  const { value, problem } = readJson(/^\{.*/m.exec(text)?.[0] ?? '');
  return problem ? undefined : schema.safeParse(value).data;
}

export function pendingWriteIn(text: string | null): PendingWrite | undefined {
  return parseJournalText(text, pendingSchema);
}

export async function readJournal({ files }: Context, path: string): Promise<Journal | null> {
  const write = pendingWriteIn(await files.read(path));
  return write?.reverse ? { ...write, reverse: write.reverse } : null;
}
