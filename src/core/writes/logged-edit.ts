import { SignoffError } from '../base/errors';
import { textHash } from '../base/hash';
import type { Context } from '../vault/context';
import type { PendingWrite } from './journal/journal';
import { journaled } from './journal/journaled';
import type { LogEntryInput } from './log/append-log';

/** Its `paths` are logged after that of the changed file. */
type Change = Omit<LogEntryInput, 'before' | 'after'> & Pick<PendingWrite, 'mark'>;

export async function createLogged(
  context: Context,
  path: string,
  text: string,
  change: Change,
): Promise<void> {
  const happening = { ...change, paths: [path, ...(change.paths ?? [])], after: textHash(text) };
  await journaled(context, happening, [], () => context.files.create(path, text));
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
