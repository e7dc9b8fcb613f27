import type { Catalogue } from '../../../locales/catalogue';
import type { Damage } from '../../markdown/note-index';
import type { Finding } from '../finding';
import type { KnownNote, VaultState } from '../vault-state';

export function unreadableFile({ control, t }: VaultState, notes: readonly KnownNote[]): Finding[] {
  // Damage to the properties of AGENTS.md stops every agent, and `broken-route` says so.
  const reported = control.problem?.kind === 'unreadable' ? control.problem.path : undefined;
  return (
    notes
      // `created: {{date}}` is not YAML until the template is used.
      .filter(({ note, kind }) => note.damage && kind !== 'templates' && note.path !== reported)
      .flatMap(({ note: { path, damage } }): Finding | [] =>
        damage
          ? { rule: 'unreadable-file', severity: 'warning', path, message: describe(damage, t), remedies: [] }
          : [],
      )
  );
}

function describe({ part, cause, line }: Damage, t: Catalogue): string {
  if (part === 'file') return t.health.badFile(cause);
  return part === 'canvas' ? t.health.badCanvas(cause, line) : t.health.badProperties(cause, line);
}
