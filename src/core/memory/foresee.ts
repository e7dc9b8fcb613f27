import { checkContent, checkForSecrets } from '../changes/check-content';
import { checkOpen, destinationAt } from '../changes/destination';
import { addsRunnableCode } from '../changes/runnable-code';
import { whyProposed } from '../changes/verdict';
import type { Context } from '../operation';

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
  await checkOpen(context, destination);
  if (after === before) return undefined;
  checkForSecrets(path, before, after);
  checkContent(context.control, path, before, after);
  if (addsRunnableCode(path, before, after)) return context.t.rights.addsCode;
  return whyProposed(destination.rights, { mode, exists: before !== null, hasBase: true })?.(context.t);
}
