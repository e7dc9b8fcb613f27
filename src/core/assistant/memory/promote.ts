import * as z from 'zod/mini';
import { SignoffError } from '../../base/errors';
import { jsonHash } from '../../base/text/hash';
import { filledText } from '../../base/validation';
import { comparablePath, isMarkdown } from '../../base/vault/paths';
import { holdToSurface } from '../../monitoring/schedules/allowed-paths';
import { recordId } from '../../records/record';
import { writeNote, type WriteResult } from '../../review/changes/operations';
import { textChange } from '../../review/proposals/change';
import { propose } from '../../review/proposals/propose';
import type { Context } from '../../vault/context';
import { defineOperation } from '../../vault/operation';
import { checkWritable, destinationOf } from '../../writes/destination';
import { hashOf } from '../../writes/journal/reverse';
import { foresee } from './foresee';
import { linkFromDaily } from './link-from-daily';
import { getPlace } from './places';
import { promotedEntries } from './promoted-entries';
import { hotAfter, linesToAdd, livingAfter, promotionSummary } from './promotion';
import { HOT_MEMORY, hotMemory, type Store } from './stores';

/** Their ids must fit the summary of a log entry. */
const MAX_ENTRIES = 200;

export const promoteFields = {
  entries: z.array(filledText).check(z.minLength(1), z.maxLength(MAX_ENTRIES)),
  /** A target. By default the `memory` route. */
  to: z.optional(filledText),
  run: z.optional(recordId),
};

type Request = z.output<z.ZodMiniObject<typeof promoteFields>>;

export const promoteHot = defineOperation({
  name: 'memory.promote',
  access: 'write',
  input: z.object(promoteFields),
  run: async (context, request): Promise<WriteResult> => {
    const { note } = await getPlace(context, HOT_MEMORY);
    const hot = await hotMemory(context);
    if (!hot) throw new SignoffError('refused', (t) => t.changes.refused(note, t.rights.excluded));
    return promoteFrom(context, hot, request);
  },
});

/** Two writes, the addition first, or one proposal for both if either needs the person. */
export async function promoteFrom(context: Context, store: Store, request: Request): Promise<WriteResult> {
  const { files, ids, t } = context;
  const unknown = request.entries.filter((id) => !store.entries.some((entry) => entry.id === id));
  if (unknown.length > 0) throw new SignoffError('not-found', (t) => t.memory.noEntries(store.name, unknown));
  const from = store.path;
  const path = await livingNote(context, request.to, from);
  const entries = await promotedEntries(context, store, request.entries, path);
  const promotion = { from, entries };
  const before = await files.readForEdit(path);
  const after = livingAfter(promotion, before, path);
  if (linesToAdd(promotion, after) !== '')
    throw new SignoffError('conflict', (t) => t.memory.swallowed(path));

  const hot = from ? ((await files.readForEdit(from)) ?? '') : '';
  const reasons = [
    await foresee(context, { path, mode: 'append', before, after }),
    from &&
      (await foresee(context, {
        path: from,
        mode: 'replace',
        before: hot,
        after: hotAfter(promotion, hot, after),
      })),
  ];
  let { run } = request;
  if (run) for (const each of [path, from ?? path]) run = await holdToSurface(context, run, each);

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

  const about = { reason: promotionSummary(promotion, ids.next()), run };
  // With nothing to add, this writes nothing.
  const added = await writeNote.run(
    context,
    text ? { target: path, mode: 'append', text, ...about } : { target: path, mode: 'replace', text: after },
  );
  if (before === null) await linkFromDaily(context, path, about);
  if (!from) return added;
  const rest = hotAfter(promotion, hot, await files.read(path));
  const { id } = await writeNote.run(context, {
    target: from,
    mode: 'replace',
    text: rest,
    base: hashOf(hot),
    ...about,
  });
  return { ...added, id: added.id ?? id, message: t.memory.promoted(entries.length, path) };
}

async function livingNote(
  context: Context,
  to: string | undefined,
  hot: string | undefined,
): Promise<string> {
  const target = to === undefined || to === 'memory' ? (await getPlace(context, 'memory')).note : to;
  const destination = await destinationOf(context, target);
  const { path } = destination;
  await checkWritable(context, destination);
  if (isMarkdown(path) && comparablePath(path) !== comparablePath(hot ?? '')) return path;
  throw new SignoffError('invalid-input', (t) => t.memory.notLiving(path));
}
