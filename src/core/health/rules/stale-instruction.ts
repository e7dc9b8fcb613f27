import { isWithin } from '../../base/paths';
import { readProperties } from '../../markdown/properties/read-properties';
import { likelyNewPath } from '../../vault/layout/likely-new-path';
import { missingNameFinder, type MissingName } from '../mentions/missing-names';
import { readMentions, type Mention } from '../mentions/read-mentions';
import { isRuleFile } from '../mentions/rule-files';
import type { HealthRule, RuleFinding } from '../rule';
import type { VaultState } from '../vault-state';

/** Reports paths, links and routes that AGENTS.md or another file of rules mentions, and that are not there. */
export const staleInstruction: HealthRule = { checkVault };

async function checkVault(state: VaultState): Promise<RuleFinding[]> {
  const { instructions } = state.control;
  const findings = instructions ? findingsIn(state, instructions.path, state.mentions) : [];
  for (const path of new Set([...state.controlTexts.keys(), ...state.named.keys()])) {
    const text = isRuleFile(state, path) ? await state.read(path) : null;
    if (text === null) continue;
    const body = text.slice(readProperties(text).bodyStart);
    // Their links are for `broken-link` to judge.
    const mentions = readMentions({ instructions: { path, body }, owners: [] }).filter(
      ({ form }) => form !== 'link',
    );
    findings.push(...findingsIn(state, path, mentions));
  }
  const unshared = findings.length > 0 ? await keptOutOfGit(state) : [];
  return findings.map((finding) =>
    !finding.suggestion && unshared.some((path) => isWithin(finding.subject ?? '', path))
      ? { ...finding, minor: true }
      : finding,
  );
}

/** Lists the plain paths in `.gitignore`. Such a path is there on one machine, and in no clone. */
async function keptOutOfGit({ read }: VaultState): Promise<string[]> {
  const lines = (await read('.gitignore'))?.split('\n') ?? [];
  return lines.map((line) => line.trim().replace(/^\/|\/\**$/g, '')).filter(Boolean);
}

function findingsIn(state: VaultState, path: string, mentions: readonly Mention[]): RuleFinding[] {
  const { control, index, likelyTargetOf, t } = state;
  const findGone = missingNameFinder(state);
  const likelyFor = ({ kind, name }: MissingName) =>
    kind === 'link'
      ? likelyTargetOf(name)?.path
      : likelyNewPath(name, index, (each) => !control.isIgnored(each));

  const gone = mentions.flatMap((mention) => findGone(mention) ?? []);
  // Of several mentions of one name, the surest is kept.
  gone.sort((a, b) => Number(b.isDoubtful ?? false) - Number(a.isDoubtful ?? false));
  const distinct = new Map(gone.map((each) => [each.name.replace(/\.md$/i, ''), each]));
  return [...distinct.values()].map((each): RuleFinding => {
    const common = { severity: 'warning', path, subject: each.name } as const;
    if (each.kind === 'route') return { ...common, message: t.health.namesGoneRoute(each.name), fixes: [] };
    const suggestion = likelyFor(each);
    const message = t.health.namesGonePath(each.name, suggestion);
    return {
      ...common,
      message,
      cause: message,
      ...(suggestion ? { suggestion } : { minor: each.isDoubtful }),
      fixes: suggestion && index.notes.has(suggestion) ? [{ kind: 'open', path: suggestion }] : [],
    };
  });
}
