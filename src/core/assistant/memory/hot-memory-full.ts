import { shorten } from '../../base/text/inert';
import type { Finding } from '../../health/finding';
import type { Context } from '../../vault/context';
import { storeUsage } from './usage';

const LISTED = 3;

/** Hermes's stores count as they were last recorded, so that every device reports the same. */
export async function hotMemoryFull(
  context: Context,
): Promise<(Omit<Finding, 'rule'> & { rule: 'hot-memory-full' })[]> {
  // A note that cannot be read is another rule's to report.
  const stores = await storeUsage(context).catch(() => []);
  return stores
    .filter(({ full }) => full)
    .map(({ name, path, percent, entries }) => ({
      rule: 'hot-memory-full',
      severity: percent >= 100 ? 'warning' : 'info',
      path: path ?? '',
      subject: name,
      message: context.t.memory.full(
        name,
        percent,
        entries.slice(0, LISTED).map(({ id, text }) => `"${shorten(text, 40)}" (${id})`),
      ),
      remedies: [],
    }));
}
