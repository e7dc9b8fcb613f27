import type { Phrase } from '../../../locales/catalogue';
import { hashOf } from '../../base/hash';
import { appendText } from '../../markdown/edits/append-text';
import { textChange } from '../../review/proposals/change';
import { propose, type WriteResult } from '../../review/proposals/propose';
import { writeOrPropose, type WriteOrigin, type WriteRequest } from '../../review/write-or-propose';
import type { Context } from '../../vault/context';
import { linkTo } from '../../vault/link-to';
import { checkWrite, openForWrite } from '../../writes/check-write';
import { destinationOf } from '../../writes/destination';
import { newDailyNote } from './new-note';
import { findHeading, newHeading } from './sections';

export interface SectionAddition {
  readonly section: string;
  readonly text: string;
}

export interface DayResult extends WriteResult {
  /** Whether this call made the note. */
  readonly created: boolean;
  /** The ids of all the writes or proposals that were made, in order. `id` is the last of them. */
  readonly ids: readonly string[];
  /** How a new note differs from the one that Obsidian would make. */
  readonly remark?: string;
}

export type Day = Awaited<ReturnType<typeof loadDay>>;

/** A day's note, opened for writing. `text` is what it holds, or else what it would be created with. */
export async function loadDay(context: Context, day: string) {
  const target = `daily:${day}`;
  const file = await openForWrite(context, await destinationOf(context, target));
  const { text, remark } =
    file.text === null ? await newDailyNote(context, day) : { text: file.text, remark: undefined };
  return { file, day, target, text, remark };
}

/**
 * Creates the note if it is missing, then adds to its sections. Each addition is a separate write, so that undoing it
 * keeps the note. If approval is needed there is one proposal, or one for each section if the note is missing.
 */
export async function writeDay(
  context: Context,
  day: Day,
  additions: readonly SectionAddition[],
  origin: WriteOrigin,
): Promise<DayResult> {
  const { file, target, text, remark } = day;
  const { path, rights, text: stored } = file;
  let whole = text;
  const appends = additions.map((addition) => {
    const request = requestFor(whole, addition);
    whole = appendText(whole, request.text, request.heading, path);
    return request;
  });
  // Check the whole result first, so that a refusal leaves nothing half done.
  const why = checkWrite(context, file, { mode: 'append', after: whole });
  // Under the `create` rule, an addition after the note is created would become a proposal.
  const isDirect = !why && rights.write !== 'create';

  const write = (request: Omit<WriteRequest, 'target'>, about = origin) =>
    writeOrPropose(context, { target, ...request }, about);
  const results: WriteResult[] = [];
  if (isDirect) {
    const creation = { reason: context.t.daily.made, run: origin.run };
    if (stored === null) results.push(await write({ mode: 'create', text }, creation));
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

/** Proposes an append that also creates the note, so that it still applies if someone else creates the note first. */
async function proposeWithNote(
  context: Context,
  { file: { path }, text: note }: Day,
  addition: SectionAddition,
  { reason, run }: WriteOrigin,
  why: Phrase,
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
      run: await run?.(path),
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
