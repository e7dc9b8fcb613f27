import { likelyNewPath } from '../../vault/layout/likely-new-path';
import { missingNameFinder, type MissingName } from '../mentions/missing-names';
import type { HealthRule, RuleFinding } from '../rule';
import type { VaultState } from '../vault-state';

/** Reports paths, links and routes that AGENTS.md mentions and that are not there. */
export const staleInstruction: HealthRule = { checkVault };

function checkVault(state: VaultState): RuleFinding[] {
  const { control, index, likelyTargetOf, t } = state;
  const path = control.instructions?.path;
  if (path === undefined) return [];
  const findGone = missingNameFinder(state);
  const likelyFor = ({ kind, name }: MissingName) =>
    kind === 'link'
      ? likelyTargetOf(name)?.path
      : likelyNewPath(name, index, (each) => !control.isIgnored(each));

  const gone = state.mentions.flatMap((mention) => findGone(mention) ?? []);
  const distinct = new Map(gone.map((each) => [each.name.replace(/\.md$/i, ''), each]));
  return [...distinct.values()].map((each): RuleFinding => {
    const common = { severity: 'warning', path, subject: each.name } as const;
    if (each.kind === 'route') return { ...common, message: t.health.namesGoneRoute(each.name), fixes: [] };
    const suggestion = likelyFor(each);
    return {
      ...common,
      message: t.health.namesGonePath(each.name, suggestion),
      ...(suggestion && { suggestion }),
      fixes: suggestion && index.notes.has(suggestion) ? [{ kind: 'open', path: suggestion }] : [],
    };
  });
}
