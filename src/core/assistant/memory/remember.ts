import * as z from 'zod/mini';
import { portableName, safeNamePart } from '../../base/file-names';
import { isWithin, joinPath } from '../../base/paths';
import { oneLine, shorten } from '../../base/text/inert';
import { joinSentences } from '../../base/text/sentences';
import { filledText } from '../../base/validation';
import { appendText } from '../../markdown/edits/append-text';
import { readProperties } from '../../markdown/properties/read-properties';
import { runScope } from '../../monitoring/schedules/allowed-paths';
import { recordId } from '../../records/record';
import type { WriteResult } from '../../review/proposals/propose';
import { writeOrPropose } from '../../review/write-or-propose';
import { dailyNotePath, today } from '../../vault/config/daily-notes';
import { rightsAt } from '../../vault/config/rights';
import type { Context } from '../../vault/context';
import { defineOperation } from '../../vault/operation';
import { checkForSecrets, checkNameForSecrets } from '../../writes/check-content';
import { checkWrite, openForWrite } from '../../writes/check-write';
import { withNeededRoutes } from '../../writes/config/needed-routes';
import { destinationAt } from '../../writes/destination';
import { readLog } from '../../writes/log/read-log';
import { addToDaily } from '../daily/operations';
import { findFiled, type Duplicate } from './already-filed';
import { entriesIn, entryId, entryIdsIn } from './entries';
import { bullet, entryLines } from './entry-lines';
import { linkFromDaily } from './link-from-daily';
import { getMemoryLocation, notesAt, type MemoryLocation, type MemoryRoute } from './memory-notes';
import { promotedIn } from './promotion';
import { skillIdIn, skillNote, skillOf } from './skill-note';
import { HOT_MEMORY, hotMemory, isFull, percentOf, sizeOf } from './stores';

/** Any other kind goes to `inbox`. */
export const MEMORY_KINDS = ['event', 'error', 'lesson', 'fact', 'procedure'] as const;

const ROUTES = new Map<string, MemoryRoute>([
  ['error', 'troubleshooting'],
  ['lesson', HOT_MEMORY],
  ['fact', 'memory'],
  ['procedure', 'skills'],
]);

const input = z.object({
  text: filledText.check(z.maxLength(100_000)),
  kind: z.optional(z.string().check(z.trim(), z.toLowerCase())),
  title: z.optional(filledText.check(z.maxLength(200))),
  run: z.optional(recordId),
});

type Request = z.output<typeof input>;
export type Remembered = WriteResult | Duplicate;

export const remember = defineOperation({
  name: 'memory.remember',
  access: 'write',
  input,
  run: async (before, given): Promise<Remembered> => {
    // Every entry becomes a bullet, so drop the bullet that a one-line text may already have.
    const request = { ...given, text: given.text.replace(/^[-*+] +(?! )(?=.*$)/, '') };
    const { kind = '', text, title, run } = request;
    // Check the title before it is turned into a file name, in which a secret would not be recognised.
    checkNameForSecrets(title ?? '');
    if (kind === 'event') return fileEvent(before, titled(request), run);
    const context = await withNeededRoutes(before, [routeFor(kind)]);
    if (kind === 'lesson') return fileLesson(context, request);
    const { location, isOwnNote } = await placeFor(context, request);
    if (kind === 'procedure' && location.folder !== undefined) return fileSkill(context, location, request);
    return fileEntry(context, location, isOwnNote ? text : titled(request), run);
  },
});

/** The note that `remember` would write to, for the dialog. A lesson that does not fit there goes to the memory. */
export const whereRemembered = defineOperation({
  name: 'memory.where',
  access: 'read',
  input: z.extend(input, { text: z.string() }),
  run: async (context, request) =>
    request.kind === 'event'
      ? dailyNotePath(context, today(context))
      : (await placeFor(context, request)).location.note,
});

function routeFor(kind: string | undefined): MemoryRoute {
  return ROUTES.get(kind ?? '') ?? 'inbox';
}

/** In a folder, a title names a note of its own. */
async function placeFor(
  context: Context,
  { kind, text, title }: Request,
): Promise<{ location: MemoryLocation; isOwnNote?: boolean }> {
  const location = await getMemoryLocation(context, routeFor(kind));
  const { folder } = location;
  if (folder === undefined || kind === 'lesson') return { location };
  checkForSecrets(folder, null, text);
  const noteAt = async (...names: string[]) => (await context.files.locate(joinPath(folder, ...names))).path;
  if (kind === 'procedure')
    return { location: { note: await noteAt(skillOf(text, title).name, 'SKILL.md'), folder } };

  // Under the `create` rule a shared note could take only one entry, so each entry gets its own note.
  const isOneEach = rightsAt(context, location.note).write === 'create';
  const name = safeNamePart(title ?? (isOneEach ? text : ''), 60).replace(/\.md$/i, '');
  if (!name) return { location };
  const note = await noteAt(portableName(`${name}.md`));
  return { location: { note, folder: title ? undefined : folder }, isOwnNote: true };
}

function titled({ text, title }: Request): string {
  return title ? `**${oneLine(title)}:**${/\n|^```|^~~~/.test(text) ? '\n' : ' '}${text}` : text;
}

async function fileEntry(
  context: Context,
  location: MemoryLocation,
  text: string,
  run?: string,
): Promise<Remembered> {
  const notes = [location.note, ...(await notesAt(context, location))];
  const id = entryId(text);
  const filed = await findFiled(context, { notes, holdsIt: (note) => entryIdsIn(note).has(id) });
  return filed ?? add(context, location.note, entryLines(text, today(context), context.caller), run);
}

/** Files a lesson in the hot memory or, if that is full, in the `memory` route. */
async function fileLesson(context: Context, request: Request): Promise<Remembered> {
  const { caller, t } = context;
  const { note } = await getMemoryLocation(context, HOT_MEMORY);
  const living = await getMemoryLocation(context, 'memory');
  const { entries } = await readLog(context, { limit: Infinity });
  const text = titled(request);
  const id = entryId(text);
  const promotedTo = entries.flatMap((entry) => (promotedIn(entry)?.ids.includes(id) ? entry.paths : []));
  const notes = [note, living.note, ...(await notesAt(context, living)), ...promotedTo];
  const filed = await findFiled(context, { notes, holdsIt: (each) => entryIdsIn(each).has(id) });
  if (filed) return filed;

  const lines = entryLines(text, today(context), caller);
  const hot = await hotMemory(context);
  if (!hot) return add(context, note, lines, request.run);
  const filled = { ...hot, used: sizeOf(appendText(hot.text, lines, undefined, note)) };
  const fits = filled.used <= hot.limit;
  const result = await add(context, fits ? note : living.note, lines, request.run);
  const advice = fits
    ? isFull(filled) && t.memory.full(HOT_MEMORY, percentOf(filled), [])
    : t.memory.noRoom(hot.limit);
  return advice ? { ...result, message: joinSentences(result.message, advice) } : result;
}

/**
 * Files a procedure as `NAME/SKILL.md`, which agents load as a skill. A repeated title adds a dated entry to the skill.
 */
async function fileSkill(
  context: Context,
  location: MemoryLocation,
  { text, title, run }: Request,
): Promise<Remembered> {
  const { files, caller } = context;
  const skill = skillOf(text, title);
  const id = entryId(skill.body);
  const { path, kind } = await files.locate(location.note);
  const filed = await findFiled(context, {
    notes: await notesAt(context, location),
    isNear: (each) => isWithin(each, location.folder ?? path),
    holdsIt: (note) =>
      skillIdIn(note) === id || entriesIn(note).some((entry) => entry.author && entry.id === id),
  });
  const date = today(context);
  return (
    filed ??
    add(
      context,
      path,
      kind ? `\n${entryLines(skill.body, date, caller)}` : skillNote(skill, date, caller),
      run,
    )
  );
}

async function add(
  context: Context,
  path: string,
  text: string,
  run: string | undefined,
): Promise<WriteResult> {
  const { properties } = readProperties(text);
  const gist =
    typeof properties.description === 'string' ? properties.description : (entriesIn(text)[0]?.text ?? '');
  const file = await openForWrite(context, await destinationAt(context, path));
  const needsLink = file.text === null && !checkWrite(context, file, { mode: 'append', after: text });
  const origin = {
    reason: `Remember: ${shorten(gist, 80)}`,
    run: runScope(context, run),
    logFields: { group: needsLink ? context.ids.next() : undefined },
  };
  const result = await writeOrPropose(
    context,
    { target: path, mode: 'append', text },
    { ...origin, proposalFields: { remembered: true } },
  );
  if (!needsLink || (await linkFromDaily(context, result.path, origin))) return result;
  return { ...result, message: joinSentences(result.message, context.t.memory.unlinked) };
}

/** Files an event in today's Log section. Only today's note is checked for duplicates, since an event can recur. */
async function fileEvent(context: Context, text: string, run?: string): Promise<WriteResult | Duplicate> {
  const ownTime = /^\d\d?:\d\d /.exec(text)?.[0] ?? '';
  const id = entryId(text);
  const isSame = (line: string) => {
    const [, time = '', rest = ''] = /^(\d\d?:\d\d )?(?:\([^\s()]+\)\s)?(.*)/s.exec(line) ?? [];
    return entryId(line) === id || entryId(ownTime ? time + rest : rest) === id;
  };
  const filed = await findFiled(context, {
    notes: [dailyNotePath(context, today(context))],
    holdsIt: (note) => entriesIn(note).some((entry) => isSame(entry.text)),
  });
  const lines = bullet(`${ownTime}(${context.caller})`, text.slice(ownTime.length));
  return filed ?? addToDaily.run(context, { text: lines.trimEnd(), run });
}
