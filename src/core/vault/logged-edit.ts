import { appendLog, type Happening } from '../log/append-log';
import type { Context } from '../operation';
import { textHash } from '../text/hash';

/** Its `paths` are logged after that of the changed file. */
type Change = Omit<Happening, 'before' | 'after'>;

export async function createLogged(
  context: Context,
  path: string,
  text: string,
  change: Change,
): Promise<void> {
  await context.files.create(path, text);
  await appendLog(context, { ...change, paths: [path, ...(change.paths ?? [])], after: textHash(text) });
}

/** `edit` gets the text as it is at the moment of writing. An edit that changes nothing is not logged. */
export async function editLogged(
  context: Context,
  path: string,
  edit: (text: string) => string,
  change: Change,
): Promise<void> {
  let before = '';
  let after = '';
  await context.files.update(path, (text) => (after = edit((before = text))));
  if (before === after) return;
  await appendLog(context, {
    ...change,
    paths: [path, ...(change.paths ?? [])],
    before: textHash(before),
    after: textHash(after),
  });
}
