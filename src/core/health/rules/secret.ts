import type { Finding } from '../finding';
import type { VaultState } from '../vault-state';

const MAX_LINES_NAMED = 5;

/** Names line and kind, never the value. No kind of note is exempt: undo data and dropped files sync like any other. */
export function secret({ index, t }: VaultState, secrets = index.secrets): Finding[] {
  return [...secrets].flatMap(([path, found]) => {
    return [...new Set(found.map(({ kind }) => kind))].map((kind): Finding => {
      const lines = new Set(found.filter((each) => each.kind === kind).map(({ line }) => line));
      const message = t.secrets.found(t.secrets.kinds[kind], [...lines].slice(0, MAX_LINES_NAMED));
      return { rule: 'secret', severity: 'error', path, subject: kind, message, remedies: [] };
    });
  });
}
