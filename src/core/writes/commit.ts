import { SignoffError } from '../base/errors';
import { textHash } from '../base/hash';
import { makePatch } from '../base/patch/make-patch';
import { isMarkdown } from '../base/paths';
import { formatDateLike } from '../markdown/dates/format-date-like';
import { freshnessReader } from '../markdown/properties/freshness-properties';
import { readProperties } from '../markdown/properties/read-properties';
import { setProperty } from '../markdown/properties/set-property';
import type { Context } from '../vault/context';
import type { PendingWrite } from './journal/journal';
import { journaled } from './journal/journaled';
import { hashOf, type Reverse } from './journal/reverse';
import type { LogEntryInput } from './log/append-log';
import type { LogEntry } from './log/log-entry';

export interface TextChange {
  readonly path: string;
  /** Null means that the note does not exist. The same holds for `after`. */
  readonly before: string | null;
  readonly after: string | null;
  /** Leaves the last-changed property alone, so that an undo can restore the exact bytes. */
  readonly exact?: boolean;
  /** Whether a new note is one that others will add to, such as the daily note. */
  readonly isShared?: boolean;
}

export type WriteDetails = Omit<LogEntryInput, 'paths' | 'before' | 'after'>;

/** The last step of a write: saves the undo data, writes the file and logs it. The caller has made all checks. */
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
  return journaled(context, input, reversesOf(change, final), async () => {
    if (before === null) return files.create(path, final ?? '');
    if (final !== null) return files.update(path, unchanged);
    unchanged(await files.readForEdit(path));
    return files.remove(path);
  });
}

/** The ways to undo a change: the best first, then a fallback in case that is too large to store. */
function reversesOf({ before, after, isShared }: TextChange, final: string | null): Reverse[] {
  if (before === null)
    return [
      ...(isShared ? [{ kind: 'remove', patch: makePatch(after ?? '', '') } as const] : []),
      { kind: 'remove' },
    ];
  const whole = { kind: 'restore', text: before } as const;
  if (after === null || final === null) return [whole];
  return [
    {
      kind: 'patch',
      patch: makePatch(after, before),
      unstamp: final === after ? undefined : makePatch(final, after),
    },
    whole,
  ];
}

/** The log entry for a change. Its `paths` are listed after the path of the changed file. */
type Change = Omit<LogEntryInput, 'before' | 'after'> & Pick<PendingWrite, 'mark'>;

export async function createLogged(
  context: Context,
  path: string,
  text: string,
  change: Change,
): Promise<void> {
  const input = { ...change, paths: [path, ...(change.paths ?? [])], after: textHash(text) };
  await journaled(context, input, [], () => context.files.create(path, text));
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
  await journaled(context, { ...change, paths, before: textHash(before), after: textHash(after) }, [], () =>
    context.files.update(path, (text) => {
      if (text !== before) throw new SignoffError('conflict', (t) => t.files.changedMeanwhile(path));
      return after;
    }),
  );
}

/** Sets a note's last-changed properties to the current time, except those that the change itself has set. */
function withModifiedDate(
  { clock, control }: Context,
  path: string,
  before: string | null,
  after: string,
): string {
  if (before === null || !isMarkdown(path)) return after;
  const old = readProperties(before).properties;
  const { changed = [] } = freshnessReader()(readProperties(after).properties);
  return changed.reduce((text, { name, value }) => {
    const fresh =
      value === old[name] ? formatDateLike(value, clock.now(), control.policy.timezone) : undefined;
    try {
      return fresh === undefined ? text : setProperty(text, name, fresh, path);
    } catch {
      // A value shared through a YAML anchor cannot be changed alone. Keep the old date rather than fail the write.
      return text;
    }
  }, after);
}
