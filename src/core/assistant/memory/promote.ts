import * as z from 'zod/mini';
import { SignoffError } from '../../base/errors';
import { hashOf, jsonHash } from '../../base/hash';
import { comparablePath, isMarkdown, parentOf } from '../../base/paths';
import { inertLine, shorten } from '../../base/text/inert';
import { filledText } from '../../base/validation';
import { bodyLinks } from '../../markdown/links/inline-links';
import { relink } from '../../markdown/links/relink';
import { relinkingFor } from '../../markdown/links/retarget';
import { runScope } from '../../monitoring/schedules/allowed-paths';
import { recordId } from '../../records/record';
import { textChange, type Promotion } from '../../review/proposals/change';
import { propose, type WriteResult } from '../../review/proposals/propose';
import { writeOrPropose } from '../../review/write-or-propose';
import { today } from '../../vault/config/daily-notes';
import type { Context } from '../../vault/context';
import { defineOperation } from '../../vault/operation';
import { checkWrite, openForWrite, type OpenFile } from '../../writes/check-write';
import { destinationAt, destinationOf } from '../../writes/destination';
import { plainText } from '../daily/plain-text';
import { PROMOTED, withoutDoubles, type MemoryEntry } from './entries';
import { entryLines } from './entry-lines';
import { linkFromDaily } from './link-from-daily';
import { getMemoryLocation } from './memory-notes';
import { describePromotion, hotAfter, linesToAdd, livingAfter } from './promotion';
import { HOT_MEMORY, hotMemory, type MemoryStore } from './stores';

/** Limited so that the entries' ids fit in a log entry's summary. */
const MAX_ENTRIES = 200;

export const promoteFields = {
  entries: z.array(filledText).check(z.minLength(1), z.maxLength(MAX_ENTRIES)),
  /** The target to promote to. The default is the `memory` route. */
  to: z.optional(filledText),
  run: z.optional(recordId),
};

type Request = z.output<z.ZodMiniObject<typeof promoteFields>>;

export const promoteHot = defineOperation({
  name: 'memory.promote',
  access: 'write',
  input: z.object(promoteFields),
  run: async (context, request): Promise<WriteResult> => {
    const { note } = await getMemoryLocation(context, HOT_MEMORY);
    const hot = await hotMemory(context);
    if (!hot) throw new SignoffError('refused', (t) => t.changes.refused(note, t.rights.excluded));
    return promoteFrom(context, hot, request);
  },
});

/**
 * Adds entries to the living note, then removes them from the hot memory. If either write needs approval, both become
 * one proposal.
 */
export async function promoteFrom(
  context: Context,
  store: MemoryStore,
  request: Request,
): Promise<WriteResult> {
  const { files, ids, t } = context;
  const unknown = request.entries.filter((id) => !store.entries.some((entry) => entry.id === id));
  if (unknown.length > 0) throw new SignoffError('not-found', (t) => t.memory.noEntries(store.name, unknown));
  const from = store.path;
  const living = await openLivingNote(context, request.to, from);
  const { path, text: before } = living;
  const entries = await promotedEntries(context, store, request.entries, path);
  const promotion = { from, entries };

  const after = livingAfter(promotion, before, path);
  if (linesToAdd(promotion, after) !== '')
    throw new SignoffError('conflict', (t) => t.memory.swallowed(path));

  const hotFile = from ? await openForWrite(context, await destinationAt(context, from)) : undefined;
  const hot = hotFile?.text ?? '';
  // Both writes are checked before either is made.
  const reasons = [
    checkWrite(context, living, { mode: 'append', after }),
    hotFile &&
      checkWrite(
        context,
        { ...hotFile, text: hot },
        { mode: 'replace', after: hotAfter(promotion, hot, after) },
      ),
  ];
  const scope = runScope(context, request.run);
  const run = await scope?.(path);
  if (from) await scope?.(from);

  const text = linesToAdd(promotion, before);
  const why = reasons.find(Boolean);
  if (why) {
    const change = {
      ...textChange(path, before, after, { mode: 'append', text }),
      append: undefined,
      request: jsonHash([path, from, entries.map(({ id }) => id)]).slice(0, 16),
      reason: t.memory.promoting(entries.length, from ?? store.name),
    };
    return propose(context, { ...change, promotion, run }, why);
  }

  const { summary, logFields } = describePromotion(promotion, ids.next());
  const about = { reason: summary, run: scope, logFields };
  // With nothing to add, this writes nothing.
  const added = await writeOrPropose(
    context,
    text ? { target: path, mode: 'append', text } : { target: path, mode: 'replace', text: after },
    about,
  );
  if (before === null) await linkFromDaily(context, path, about);
  if (!from) return added;
  const rest = hotAfter(promotion, hot, await files.read(path));
  const { id } = await writeOrPropose(
    context,
    { target: from, mode: 'replace', text: rest, base: hashOf(hot) },
    about,
  );
  return { ...added, id: added.id ?? id, message: t.memory.promoted(entries.length, path) };
}

async function openLivingNote(
  context: Context,
  to: string | undefined,
  hot: string | undefined,
): Promise<OpenFile> {
  const target = to === undefined || to === 'memory' ? (await getMemoryLocation(context, 'memory')).note : to;
  const file = await openForWrite(context, await destinationOf(context, target));
  if (isMarkdown(file.path) && comparablePath(file.path) !== comparablePath(hot ?? '')) return file;
  throw new SignoffError('invalid-input', (t) => t.memory.notLiving(file.path));
}

/**
 * The chosen entries as they will be written to the note `to`, with headings and links adjusted to keep their meaning.
 */
async function promotedEntries(
  context: Context,
  { name, path, entries }: MemoryStore,
  chosen: readonly string[],
  to: string,
): Promise<Promotion['entries']> {
  const promoted = withoutDoubles(entries.filter(({ id }) => chosen.includes(id))).map(
    ({ id, text, date, author }) => {
      const owner = path ? byHand(entries.filter((each) => each.id === id)) : name.replace(/:.*/, '');
      const item = /^\[[ xX/-]\] /.test(text) ? `- ${text.replaceAll('\n', '\n  ')}` : text;
      return { id, lines: entryLines(item, date ?? today(context), author ?? owner) };
    },
  );
  const hasLinks = promoted.some(({ lines }) => bodyLinks(lines).length > 0);
  if (!path || !hasLinks || parentOf(path) === parentOf(to)) return promoted;
  // Relink as if a note beside the hot memory had moved, so that links to the hot memory itself stay as they are.
  const from = `${path} entry.md`;
  const relinking = relinkingFor((await context.files.list('')).files, { from, to });
  return promoted.map(({ id, lines }) => ({
    id,
    lines: relink(lines, from, relinking),
  }));
}

/** The byline for a hand-written entry. It names the entry's heading, without which "Never restart it" says little. */
function byHand(copies: readonly MemoryEntry[]): string {
  const headings = new Set(copies.flatMap(({ heading }) => heading ?? []));
  const under = shorten([...headings].map(plainText).join(', ').replace(/[()]/g, ''), 120);
  return under ? `${PROMOTED} from ${inertLine(under)}` : PROMOTED;
}
