import { appendText } from '../../markdown/changes/append-text';
import { writeNote, type WriteResult } from '../../review/changes/operations';
import { textChange } from '../../review/proposals/change';
import { propose } from '../../review/proposals/propose';
import type { Context } from '../../vault/context';
import { linkTo } from '../../vault/link-to';
import { checkWritable, destinationOf } from '../../writes/destination';
import { hashOf } from '../../writes/journal/reverse';
import { judgeChange } from '../../writes/verdict';
import { newDailyNote } from './new-note';
import { findHeading, newHeading } from './sections';

export interface SectionAddition {
  readonly section: string;
  readonly text: string;
}

interface Origin {
  readonly reason?: string;
  readonly run?: string;
}

export interface DayResult extends WriteResult {
  /** Whether this call made the note. */
  readonly created: boolean;
  /** Of every write that it took, in order. `id` is the last. */
  readonly ids: readonly string[];
  /** How a new note differs from the one that Obsidian would make. */
  readonly remark?: string;
}

export type Day = Awaited<ReturnType<typeof loadDay>>;

/** A day's note for writing: as it is, or as it would be made. */
export async function loadDay(context: Context, day: string) {
  const target = `daily:${day}`;
  const destination = await destinationOf(context, target);
  await checkWritable(context, destination);
  const stored = await context.files.readForEdit(destination.path);
  const { text, remark } =
    stored === null ? await newDailyNote(context, day) : { text: stored, remark: undefined };
  return { ...destination, day, target, stored, text, remark };
}

/**
 * Makes the note if it is missing, then adds to its sections. Each is a write of its own, so that undoing one leaves
 * the note. Where the person must be asked, they are asked once, or for a missing note once for each section.
 */
export async function writeDay(
  context: Context,
  day: Day,
  additions: readonly SectionAddition[],
  origin: Origin,
): Promise<DayResult> {
  const { path, target, rights, stored, text, remark } = day;
  let whole = text;
  const appends = additions.map((addition) => {
    const request = requestFor(whole, addition);
    whole = appendText(whole, request.text, request.heading, path);
    return request;
  });
  // Up front, so that a refusal leaves nothing half done.
  const change = { path, mode: 'append', before: stored, after: whole, hasBase: true } as const;
  const why = judgeChange(context, rights, change);
  // Where only new notes may be made, the first addition would already be a proposal.
  const isDirect = !why && rights.write !== 'create';

  const write = (request: Omit<Parameters<typeof writeNote.run>[1], 'target'>) =>
    writeNote.run(context, { target, ...origin, ...request });
  const results: WriteResult[] = [];
  if (isDirect) {
    if (stored === null) results.push(await write({ mode: 'create', text, reason: context.t.daily.made }));
    for (const request of appends) results.push(await write(request));
  } else if (stored === null && why && additions.length > 0) {
    for (const addition of additions)
      results.push(await proposeWithNote(context, day, addition, origin, why));
  } else if (stored === null) results.push(await write({ mode: 'create', text: whole }));
  else if (appends.length > 1)
    results.push(await write({ mode: 'replace', text: whole, base: hashOf(stored) }));
  else if (appends[0]) results.push(await write(appends[0]));

  const last = results.at(-1) ?? {
    outcome: 'written',
    id: null,
    path,
    link: linkTo(context, path),
    hash: hashOf(stored),
    message: context.t.changes.unchanged(path),
  };
  const created = stored === null && last.outcome === 'written';
  return { ...last, created, ids: results.flatMap(({ id }) => id ?? []), remark };
}

/** As an append that brings the note along, so that it still applies when the person or another proposal made it first. */
async function proposeWithNote(
  context: Context,
  { path, text: note }: Day,
  addition: SectionAddition,
  { reason, run }: Origin,
  why: string,
): Promise<WriteResult> {
  const { text, heading } = requestFor(note, addition);
  const change = textChange(path, null, appendText(note, text, heading, path), {
    mode: 'append',
    heading: heading ?? newHeading(note, addition.section),
    text: `${addition.text}\n`,
  });
  return propose(
    context,
    {
      ...change,
      reason,
      run:
        run &&
        (await (await import('../../monitoring/schedules/allowed-paths')).holdToSurface(context, run, path)),
    },
    why,
  );
}

function requestFor(note: string, { section, text }: SectionAddition) {
  const heading = findHeading(note, section);
  if (heading) return { mode: 'append', heading, text: `${text}\n` } as const;
  const gap = note === '' || /\n\r?\n$/.test(note) ? '' : '\n';
  return {
    mode: 'append',
    heading,
    text: `${gap}${newHeading(note, section)}\n\n${text.trimStart()}\n`,
  } as const;
}
