import { SignoffError } from '../../base/errors';
import type { Context } from '../../vault/context';
import { checkWritable, destinationAt } from '../../writes/destination';
import { hotAfter, type Promotion } from './promotion';

/** What approving does to the hot memory, given the living note as it will be. Throws if the author may not touch it. */
export async function hotChange(
  context: Context,
  promotion: Promotion,
  living: { path: string; text: string | null },
) {
  if (!promotion.from) return undefined;
  const destination = await destinationAt(context, promotion.from);
  const { path } = destination;
  await checkWritable(context, destination);
  if (path === living.path) throw new SignoffError('conflict', (t) => t.memory.notLiving(path));
  const before = await context.files.readForEdit(path);
  const after = before && hotAfter(promotion, before, living.text);
  return after === before ? undefined : { path, before, after };
}
