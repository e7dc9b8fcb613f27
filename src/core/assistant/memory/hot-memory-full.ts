import { shorten } from '../../base/text/inert';
import type { ActivityData, HealthRule, RuleFinding } from '../../health/rule';
import { storeUsage, type StoreUsage } from './usage';

const LISTED = 3;

/** Reports memory stores that are nearly full. Hermes's use their last recorded sizes, so that all devices agree. */
export const hotMemoryFull: HealthRule = { checkActivity };

async function checkActivity({ context }: ActivityData): Promise<RuleFinding[]> {
  // Another rule reports a note that cannot be read.
  const stores = await storeUsage(context).catch(() => []);
  return stores
    .filter(({ full }) => full)
    .map(({ name, path, percent, entries }) => ({
      severity: percent >= 100 ? 'warning' : 'info',
      path: path ?? '',
      subject: name,
      message: context.t.memory.full(
        name,
        percent,
        oldestOf(entries).map(({ id, text }) => context.t.memory.entry(shorten(text, 40), id)),
      ),
      fixes: [],
    }));
}

/** Only an entry that is dated before another is known to be old. */
function oldestOf(entries: StoreUsage['entries']): StoreUsage['entries'] {
  const dated = entries.filter(({ date }) => date);
  return dated.filter(({ date }) => date !== dated.at(-1)?.date).slice(0, LISTED);
}
