import { byteLength } from '../../base/text/decode';
import { canonicalPath } from '../../vault/config/rights';
import type { HealthRule, RuleFinding } from '../rule';
import type { VaultState } from '../vault-state';

const DEFAULT_MAX_KILOBYTES = 20;

/** Reports a canonical note that is too large for every agent to read at the start of its work. */
export const canonicalTooLong: HealthRule = { checkVault };

function checkVault({ control, controlTexts, t }: VaultState): RuleFinding[] {
  const path = canonicalPath(control);
  const limit = control.policy.maxCanonicalKilobytes ?? DEFAULT_MAX_KILOBYTES;
  // Obsidian's table editor pads every cell to its column's width, which adds nothing to read.
  const text = controlTexts.get(path)?.replace(/([ -])\1+/g, '$1') ?? '';
  const kilobytes = byteLength(text) / 1024;
  if (kilobytes <= limit) return [];
  const message = t.health.canonicalTooLong(Math.ceil(kilobytes), limit);
  return [{ severity: 'warning', path, message, fixes: [] }];
}
