import { SignoffError } from '../base/errors';
import { makePatch } from '../base/patch/make-patch';
import type { Context } from '../vault/context';
import { journaled } from './journal/journaled';
import { hashOf, type Reverse } from './journal/reverse';
import type { LogEntryInput } from './log/append-log';
import type { LogEntry } from './log/log-entry';
import { withModifiedDate } from './stamp';

export interface TextChange {
  readonly path: string;
  /** Null is no note. */
  readonly before: string | null;
  readonly after: string | null;
  /** Leaves the last-changed property alone: an undo that restores the bytes. */
  readonly exact?: boolean;
  /** Whether a new note is one that others will add to, such as the day's. */
  readonly isShared?: boolean;
}

export type WriteDetails = Omit<LogEntryInput, 'paths' | 'before' | 'after'>;

/** The end of the one write path: save the reverse, write, log. All checks have been made. */
export async function commitText(
  context: Context,
  change: TextChange,
  described: WriteDetails,
): Promise<LogEntry> {
  const { files } = context;
  const { path, before, after, exact } = change;
  const final = after === null || exact ? after : withModifiedDate(context, path, before, after);
  const happening = { ...described, paths: [path], before: hashOf(before), after: hashOf(final) };
  const unchanged = (text: string | null) => {
    if (text !== before) throw new SignoffError('conflict', (t) => t.files.changedMeanwhile(path));
    return final ?? '';
  };
  return journaled(context, happening, reversesOf(change, final), async () => {
    if (before === null) return files.create(path, final ?? '');
    if (final !== null) return files.update(path, unchanged);
    unchanged(await files.readForEdit(path));
    return files.remove(path);
  });
}

/** The best way to take a change back first, then a smaller one. */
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
