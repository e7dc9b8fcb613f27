import { findName } from '../../vault/config/instructions';
import { risksIn, shadowsAmong, type InstructionRisk } from '../instruction-risks';
import type { HealthRule, RuleFinding } from '../rule';
import type { VaultState } from '../vault-state';

/**
 * Reports instructions that some agent would drop, cut short or never read. It is a warning only for a client that the
 * instructions name, since the person may never have used the others.
 */
export const instructionsAtRisk: HealthRule = { checkVault };

function checkVault({ control, controlTexts, t }: VaultState): RuleFinding[] {
  const path = control.instructions?.path ?? '';
  const text = controlTexts.get(path);
  if (text === undefined) return [];
  const risks = [...risksIn(path, text), ...risksOfShadows(path, controlTexts)];
  return risks.map(({ client, kind, message }) => {
    const isNamed = text.toLowerCase().includes(client);
    const isOnPurpose = client === 'claude' && hasOwnInstructions(text, controlTexts, control.mapPath);
    return {
      severity: isNamed ? 'warning' : 'info',
      path,
      subject: `${client}-${kind}`,
      message: message(t),
      // A client's own file of instructions shows that it is in use, too.
      minor: (!isNamed && kind !== 'shadowed') || isOnPurpose || undefined,
      fixes: [],
    };
  });
}

/** Whether CLAUDE.md is kept beside the instructions knowingly: they speak of it, or it leads to the route map too. */
function hasOwnInstructions(
  instructions: string,
  texts: ReadonlyMap<string, string>,
  mapPath: string | null,
): boolean {
  const own = texts.get(findName([...texts.keys()], 'CLAUDE.md') ?? '') ?? '';
  return instructions.includes('CLAUDE.md') || (mapPath !== null && own.includes(mapPath));
}

/**
 * Lists the files that an agent reads instead of the instructions. One that is a copy of them, or refers to them, does
 * no harm.
 */
function risksOfShadows(path: string, texts: ReadonlyMap<string, string>): InstructionRisk[] {
  const hides = (name: string) => {
    const text = texts.get(name) ?? '';
    return name !== path && text !== texts.get(path) && !text.toLowerCase().includes(path.toLowerCase());
  };
  const names = [...texts.keys()].filter(hides);
  const claude = findName(names, 'CLAUDE.md');
  const ofClaude: InstructionRisk[] = claude
    ? [{ client: 'claude', kind: 'shadowed', message: (t) => t.health.claudeMisses(claude, path) }]
    : [];
  return [...shadowsAmong(names, path), ...ofClaude];
}
