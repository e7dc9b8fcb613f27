import type { Secret } from '../../base/secrets/find-secrets';
import type { HealthRule, RuleFinding } from '../rule';
import type { VaultState } from '../vault-state';

const MAX_LINES_NAMED = 5;

/**
 * Reports the lines and kind of each secret, never its value. Every file counts, since records and dropped files
 * sync like any other.
 */
export const secret: HealthRule = { checkSecrets };

function checkSecrets({ t }: VaultState, secrets: ReadonlyMap<string, readonly Secret[]>): RuleFinding[] {
  return [...secrets].flatMap(([path, found]) => {
    return [...new Set(found.map(({ kind }) => kind))].map((kind): RuleFinding => {
      const lines = new Set(found.filter((each) => each.kind === kind).map(({ line }) => line));
      const message = t.secrets.found(t.secrets.kinds[kind], [...lines].slice(0, MAX_LINES_NAMED));
      return { severity: 'error', path, subject: kind, message, fixes: [] };
    });
  });
}
