import type { Catalogue } from '../../../locales/catalogue';
import type { Damage } from '../../markdown/note-index';
import type { ClassifiedNote } from '../links/inbound-links';
import type { HealthRule, RuleFinding } from '../rule';
import type { VaultState } from '../vault-state';

/** Reports notes and canvases that cannot be read, or whose properties cannot. */
export const unreadableFile: HealthRule = { checkNotes };

function checkNotes({ control, t }: VaultState, notes: readonly ClassifiedNote[]): RuleFinding[] {
  // Damage to the properties of AGENTS.md stops every agent, and `broken-route` says so.
  const reported = control.problem?.kind === 'unreadable' ? control.problem.path : undefined;
  return (
    notes
      // `created: {{date}}` is not YAML until the template is used.
      .filter(({ note, kind }) => note.damage && kind !== 'templates' && note.path !== reported)
      .flatMap(({ note: { path, damage } }): RuleFinding | [] =>
        damage
          ? {
              severity: 'warning',
              path,
              message: describe(damage, t),
              cause:
                damage.part === 'properties'
                  ? t.health.causes.badProperties
                  : describe({ ...damage, line: undefined }, t),
              fixes: [],
            }
          : [],
      )
  );
}

function describe({ part, cause, line }: Damage, t: Catalogue): string {
  if (part === 'file') return t.health.badFile(cause);
  return part === 'canvas' ? t.health.badCanvas(cause, line) : t.health.badProperties(cause, line);
}
