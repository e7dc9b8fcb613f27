import type { Phrase } from '../../locales/catalogue';
import type { Rights } from '../control/rights';
import type { Mode } from './request';

/** Why a change needs the person, or nothing when it may be written. The rights are not `none`. */
export function whyProposed(
  { write, reason }: Rights,
  change: { mode: Mode; exists: boolean; hasBase: boolean },
): Phrase | undefined {
  const { mode, exists, hasBase } = change;
  const isDirect =
    write === 'free' || (write !== 'propose' && !exists) || (write === 'append' && mode === 'append');
  if (!isDirect) return reason;
  return mode === 'replace' && exists && !hasBase ? (t) => t.rights.replaceWithoutBase : undefined;
}
