import { SignoffError } from '../base/errors';
import { hashOf, textHash } from '../base/hash';
import { isMarkdown } from '../base/paths';
import { splice } from '../base/text/splice';
import { formatDateLike } from '../markdown/dates/format-date-like';
import { findUpdatedLine } from '../markdown/dates/updated-line';
import { freshnessReader } from '../markdown/properties/freshness-properties';
import { readProperties } from '../markdown/properties/read-properties';
import { setProperty } from '../markdown/properties/set-property';
import type { Context } from '../vault/context';
import { isOwnFile } from '../vault/own-note';
import type { Journal } from './journal/journal';
import { journaled } from './journal/journaled';
import type { LogEntryInput } from './log/append-log';
import type { LogEntry } from './log/log-entry';

export interface TextChange {
  readonly path: string;
  /** Null means that the note does not exist. The same holds for `after`. */
  readonly before: string | null;
  readonly after: string | null;
  /** Leaves the last-changed property alone, so that an undo can restore the exact bytes. */
  readonly exact?: boolean;
}

export type WriteDetails = Omit<LogEntryInput, 'paths' | 'before' | 'after'>;

/** The last step of a write: saves its journal, writes the file and logs it. The caller has made all checks. */
export async function commitText(
  context: Context,
  change: TextChange,
  details: WriteDetails,
): Promise<LogEntry> {
  const { files } = context;
  const { path, before, after, exact } = change;
  const final = after === null || exact ? after : withModifiedDate(context, path, before, after);
  const input = { ...details, paths: [path], before: hashOf(before), after: hashOf(final) };
  const unchanged = (text: string | null) => {
    if (text !== before) throw new SignoffError('conflict', (t) => t.files.changedMeanwhile(path));
    return final ?? '';
  };
  return journaled(context, { ...input, texts: { path, before, after: final } }, async () => {
    if (before === null) return files.create(path, final ?? '');
    if (final !== null) return files.update(path, unchanged);
    unchanged(await files.readForEdit(path));
    return files.remove(path);
  });
}

/** The log entry for a change. Its `paths` are listed after the path of the changed file. */
type Change = Omit<LogEntryInput, 'before' | 'after'> & Pick<Journal, 'mark'>;

/** A record changes often and is never undone, so the history gets its text from snapshots alone. */
function textsOf({ control }: Context, path: string, before: string | null, after: string): Journal['texts'] {
  return isOwnFile(control.folders, path, after) ? undefined : { path, before, after };
}

export async function createLogged(
  context: Context,
  path: string,
  text: string,
  change: Change,
): Promise<void> {
  const input = { ...change, paths: [path, ...(change.paths ?? [])], after: textHash(text) };
  await journaled(context, { ...input, texts: textsOf(context, path, null, text) }, () =>
    context.files.create(path, text),
  );
}

/** An edit that changes nothing is not logged. */
export async function editLogged(
  context: Context,
  path: string,
  edit: (text: string) => string,
  change: Change,
): Promise<void> {
  const before = await context.files.readForEdit(path);
  if (before === null) throw new SignoffError('not-found', (t) => t.files.missing(path));
  const after = edit(before);
  if (before === after) return;
  const paths = [path, ...(change.paths ?? [])];
  const input = { ...change, paths, before: textHash(before), after: textHash(after) };
  await journaled(context, { ...input, texts: textsOf(context, path, before, after) }, () =>
    context.files.update(path, (text) => {
      if (text !== before) throw new SignoffError('conflict', (t) => t.files.changedMeanwhile(path));
      return after;
    }),
  );
}

/** Sets a note's last-changed properties and line to the current time, except those that the change itself has set. */
function withModifiedDate(
  { clock, control }: Context,
  path: string,
  before: string | null,
  after: string,
): string {
  if (before === null || !isMarkdown(path)) return after;
  const old = readProperties(before).properties;
  const { changed = [] } = freshnessReader()(readProperties(after).properties);
  const [was, line] = [findUpdatedLine(before), findUpdatedLine(after)];
  const date = line && after.slice(line.start, line.end);
  const today =
    was && before.slice(was.start, was.end) === date
      ? formatDateLike(date, clock.now(), control.policy.timezone)
      : undefined;
  const dated = line && today !== undefined ? splice(after, [{ ...line, text: String(today) }]) : after;
  return changed.reduce((text, { name, value }) => {
    const fresh =
      value === old[name] ? formatDateLike(value, clock.now(), control.policy.timezone) : undefined;
    try {
      return fresh === undefined ? text : setProperty(text, name, fresh, path);
    } catch {
      // A value shared through a YAML anchor cannot be changed alone. Keep the old date rather than fail the write.
      return text;
    }
  }, dated);
}
