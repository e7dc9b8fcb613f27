import { phraseOf } from '../../../base/errors';
import { compareText, isMarkdown, isWithin, joinPath, nameOf, parentOf } from '../../../base/paths';
import { byteLength } from '../../../base/text/decode';
import { parseEntryLines, type ParsedEntryLine } from '../../../base/text/entry-line';
import { startOfDayIn, timestampIn } from '../../../base/time';
import { DAY } from '../../../base/time-units';
import { readProperties } from '../../../markdown/properties/read-properties';
import type { Context } from '../../../vault/context';
import { hasOwnProperties, isNewerFormat } from '../../../vault/own-note';
import { FULL_LOG_NOTE_BYTES } from '../../../writes/log/append-log';
import { RUN_RECORD } from '../../../writes/log/hidden-actions';
import { listFolders } from '../load-schedules';
import { findInNote, logNotesOf, runLine, writeRunLines, type UnreadableNote } from './logged-runs';
import { keepLatest, readRun, runFields, type Run, type RunVersion } from './run';

/*
 * Up to version 0.2.0, runs were lines in `runs/<schedule>/<day> <number> <device>.md` below the schedules. They are
 * read for as long as they exist, and `migrateRuns` moves them into the log.
 */

const FILE_NAME = /^(\d{4}-\d\d-\d\d) \d+ (\w+)/;
/** A device that has saved no run for this long is taken to be gone or upgraded. */
const ABANDONED = 30 * DAY;
/** The log names the product as the author of the copies. */
const MIGRATOR = 'signoff';

interface OldNote {
  readonly path: string;
  readonly scheduleId: string;
  readonly device: string;
  /** The day on which it was begun. */
  readonly day?: string;
}

interface ReadNote extends OldNote {
  readonly text: string;
  /** The newest first. */
  readonly versions: readonly RunVersion[];
}

/** Loads at least the newest `count` runs of each device, the newest first. */
export async function loadOldRuns(context: Context, scheduleId: string, count: number) {
  const unreadable: UnreadableNote[] = [];
  const latest = new Map<string, RunVersion>();
  const readByDevice = new Map<string, Set<string>>();
  for (const note of await listOldNotes(context, scheduleId)) {
    const seen = readByDevice.get(note.device) ?? new Set();
    readByDevice.set(note.device, seen);
    if (seen.size >= count) continue;
    try {
      const { versions } = await readOldNote(context, note);
      keepFirst(latest, versions);
      for (const { run } of versions) seen.add(run.id);
    } catch (error) {
      unreadable.push({ path: note.path, cause: phraseOf(error) });
    }
  }
  return { versions: [...latest.values()], unreadable };
}

/**
 * Copies the runs of old notes into the log, and then removes those notes. It leaves the notes of another device that
 * still saves runs there, since version 0.2.0 reads no others. Call it under the vault's lock. Returns the removed paths.
 */
export async function migrateRuns(
  context: Context,
  isOwnDevice: (device: string) => boolean,
): Promise<string[]> {
  const { files } = context;
  const notes = await notesToMigrate(context, isOwnDevice);
  const lines: Copy[] = [];
  for (const id of new Set(notes.map(({ scheduleId }) => scheduleId))) {
    const own = notes.filter(({ scheduleId }) => scheduleId === id);
    for (const copy of await copiesOf(context, id, own)) lines.push(copy);
  }
  for (const batch of inBatches(context, lines)) await writeRunLines(context, batch, batch.lines);

  const removed = [];
  // The oldest go first, since a note that is left must not hold an earlier version of a run than one that is gone.
  for (const { path, text, scheduleId } of notes.reverse()) {
    // Version 0.2.0 may have added a run meanwhile, which the next migration copies.
    if ((await files.read(path)) !== text) continue;
    await files.remove(path, { isWorkingFile: true });
    removed.push(path);
    await files.removeIfEmpty(parentOf(path));
    if (nameOf(parentOf(path)) === scheduleId) await files.removeIfEmpty(parentOf(parentOf(path)));
  }
  return removed;
}

async function notesToMigrate(context: Context, isOwnDevice: (device: string) => boolean) {
  const limit = context.clock.now().getTime() - ABANDONED;
  const notes: ReadNote[] = [];
  const active = new Set<string>();
  // The newest note of a device comes first, so that the rest of an active device's are not read.
  for (const note of await listOldNotes(context)) {
    const isOwn = isOwnDevice(note.device);
    if (!isOwn && active.has(note.device)) continue;
    await context.pace?.();
    const read = await readOldNote(context, note).catch(() => undefined);
    if (!isOwn && (!read || read.versions.some(({ at }) => at >= limit))) active.add(note.device);
    if (read && isRunNote(read.text)) notes.push(read);
  }
  return notes.filter(({ device }) => !active.has(device));
}

function isRunNote(text: string): boolean {
  const { properties } = readProperties(text);
  return properties.signoff === 'runs' && !isNewerFormat(properties);
}

/** A line for the log, and the earliest time under whose day it may be filed. */
interface Copy {
  readonly line: string;
  readonly filedAt: number;
}

/** Makes a line for each run that the log does not have yet, in that version or a later one. */
async function copiesOf(context: Context, scheduleId: string, notes: readonly ReadNote[]): Promise<Copy[]> {
  const { clock, control, ids } = context;
  const zone = control.policy.timezone;
  const old = new Map<string, RunVersion & { readonly begunAt: number }>();
  for (const { versions, day } of notes) {
    const begunAt = (day && startOfDayIn(day, zone)) || clock.now().getTime();
    keepFirst(
      old,
      versions.map((version) => ({ ...version, begunAt })),
    );
  }
  const first = [...old.values()].reduce((time, { run }) => Math.min(time, run.startedAt), Infinity);
  const logged = new Map<string, RunVersion>();
  for (const note of (await logNotesOf(context)).filter(({ end }) => end >= first))
    keepLatest(logged, (await findInNote(context, note, scheduleId, Infinity)).versions);
  const latest = new Map<string, RunVersion>(old);
  keepLatest(latest, logged.values());

  return [...old].flatMap(([id, version]) => {
    const { run, at, begunAt } = version;
    const known = logged.get(id)?.run;
    if (latest.get(id) !== version || (known && isSame(known, run))) return [];
    const entry = {
      id: ids.next(),
      at: timestampIn(new Date(at), zone),
      agent: MIGRATOR,
      device: ids.device(),
      action: RUN_RECORD,
      summary: '',
      paths: [],
      schedule: scheduleId,
    };
    // An imported run may be older than its schedule, and the log is not searched before that was made.
    return { line: runLine(context, entry, run), filedAt: Math.max(at, begunAt) };
  });
}

function isSame(a: Run, b: Run): boolean {
  return JSON.stringify(runFields(a, '', String)) === JSON.stringify(runFields(b, '', String));
}

/** Groups lines by month, or less if that would overfill a note. A batch goes under the day of its newest line. */
function inBatches({ control }: Context, copies: Copy[]) {
  const batches: { at: string; agent: string; lines: string[]; bytes: number }[] = [];
  for (const { line, filedAt } of copies.sort((a, b) => a.filedAt - b.filedAt)) {
    const at = timestampIn(new Date(filedAt), control.policy.timezone);
    let batch = batches[batches.length - 1];
    if (!batch?.at.startsWith(at.slice(0, 7)) || batch.bytes >= FULL_LOG_NOTE_BYTES)
      batches.push((batch = { at, agent: MIGRATOR, lines: [], bytes: 0 }));
    batch.at = at;
    batch.lines.push(line);
    batch.bytes += byteLength(line);
  }
  return batches;
}

/** Lists the notes of one schedule or of all, the newest first. */
async function listOldNotes(context: Context, onlyOf = ''): Promise<OldNote[]> {
  const { folder, otherFolders = [] } = listFolders(context, 'runs');
  const notes: OldNote[] = [];
  for (const runs of new Set([folder, ...otherFolders])) {
    for (const path of (await context.files.list(joinPath(runs, onlyOf))).files.filter(isMarkdown)) {
      const [scheduleId = '', below] = path.slice(runs.length + 1).split('/');
      // A note that was renamed is still read, as if from a device of its own.
      const [, day, device = nameOf(path)] = FILE_NAME.exec(nameOf(path)) ?? [];
      if (below) notes.push({ path, scheduleId, device, day });
    }
  }
  return notes.sort((a, b) => compareText(nameOf(b.path), nameOf(a.path)) || compareText(b.path, a.path));
}

async function readOldNote(context: Context, note: OldNote): Promise<ReadNote> {
  const text = (await context.files.read(note.path)) ?? '';
  const isOwn = isWithin(note.path, context.control.folders.schedules) || hasOwnProperties(text);
  const runs = (isOwn ? parseEntryLines(text) : []).flatMap((line) => toOldRun(line) ?? []).reverse();
  return { ...note, text, versions: runs.map((run) => ({ run, at: run.finishedAt ?? run.startedAt })) };
}

/** A line has the run's start as its time, the outcome as its action and the output as its text. */
export function toOldRun(line: ParsedEntryLine): Run | undefined {
  const [id, by] = [line.first('id'), line.first('by')];
  if (!id || !by) return undefined;
  const outcome = line.action === 'started' ? undefined : line.action;
  return readRun(line, { id, by, startedAt: Date.parse(line.at), outcome, output: line.text });
}

/** These lines do not say when they were written, so their order decides. `versions` are the newest first. */
function keepFirst<Version extends RunVersion>(latest: Map<string, Version>, versions: readonly Version[]) {
  for (const version of versions) {
    const known = latest.get(version.run.id);
    if (!known || (!known.run.outcome && version.run.outcome)) latest.set(version.run.id, version);
  }
}
