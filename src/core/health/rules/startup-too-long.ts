import { routeNamed } from '../../vault/config/route';
import type { HealthRule, RuleFinding } from '../rule';
import type { VaultState } from '../vault-state';

const TOO_MANY_LINES = 100;

/** Reports a startup note that is too long for every agent to read at the start of its work. */
export const startupTooLong: HealthRule = { checkVault };

function checkVault({ control, controlTexts, t }: VaultState): RuleFinding[] {
  const path = routeNamed(control.routes, 'startup')?.path ?? '';
  const lines = controlTexts.get(path)?.trimEnd().split('\n').length ?? 0;
  if (lines < TOO_MANY_LINES) return [];
  const message = t.health.startupTooLong(lines, TOO_MANY_LINES);
  return [{ severity: 'warning', path, message, fixes: [] }];
}
