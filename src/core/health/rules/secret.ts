import { parentOf } from '../../base/paths';
import type { Secret } from '../../base/secrets/find-secrets';
import type { HealthRule, RuleFinding } from '../rule';
import type { VaultState } from '../vault-state';

const MAX_LINES_NAMED = 5;

/**
 * Reports the lines and kind of each secret, never its value. Every file counts, since records and dropped files
 * sync like any other.
 */
export const secret: HealthRule = { checkSecrets };

function checkSecrets(
  { t, index, kindOf }: VaultState,
  secrets: ReadonlyMap<string, readonly Secret[]>,
): RuleFinding[] {
  return [...secrets].flatMap(([path, found]) => {
    const note = index.notes.get(path);
    const isRaw = note !== undefined && kindOf(note) === 'raw';
    return [...new Set(found.map(({ kind }) => kind))].map((kind): RuleFinding => {
      const name = t.secrets.kinds[kind];
      const lines = new Set(found.filter((each) => each.kind === kind).map(({ line }) => line));
      const message = t.secrets.found(name, [...lines].slice(0, MAX_LINES_NAMED));
      const finding = { severity: 'error', path, subject: kind, message, fixes: [] } as const;
      if (!isRaw) return finding;
      // Sites sign public addresses with such tokens, so a saved page is no evidence that one is the person's.
      const minor = kind === 'jwt' || undefined;
      return { ...finding, minor, cause: t.health.causes.secretsIn(parentOf(path), name) };
    });
  });
}
