import { routeNamed } from '../../vault/config/route';
import type { Finding } from '../finding';
import type { VaultState } from '../vault-state';

const TOO_MANY_LINES = 100;

export function startupTooLong({ control, controlTexts, t }: VaultState): Finding[] {
  const path = routeNamed(control.routes, 'startup')?.path ?? '';
  const lines = controlTexts.get(path)?.trimEnd().split('\n').length ?? 0;
  if (lines < TOO_MANY_LINES) return [];
  const message = t.health.startupTooLong(lines, TOO_MANY_LINES);
  return [{ rule: 'startup-too-long', severity: 'warning', path, message, remedies: [] }];
}
