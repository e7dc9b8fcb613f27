import type { Context } from '../../vault/context';
import { checkWritable, destinationAt } from '../../writes/destination';
import { judgeChange } from '../../writes/verdict';

interface Foreseen {
  readonly path: string;
  readonly mode: 'append' | 'replace';
  readonly before: string | null;
  readonly after: string;
}

/** For a change of several notes, before the first is touched: throws what `writeNote` would, or says why it would propose. */
export async function foresee(
  context: Context,
  { path, mode, before, after }: Foreseen,
): Promise<string | undefined> {
  const destination = await destinationAt(context, path);
  await checkWritable(context, destination);
  return after === before
    ? undefined
    : judgeChange(context, destination.rights, { path, mode, before, after, hasBase: true });
}
