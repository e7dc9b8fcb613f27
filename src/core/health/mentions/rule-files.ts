import { isMarkdown } from '../../base/paths';
import { isInstructionFile } from '../../vault/config/instruction-files';
import type { VaultState } from '../vault-state';

const RULES = /(?:schema|rules?|protocol|guardrails|conventions?|规则|規則|规范|規範|quy tắc|quy ước)\.md$/i;

/** Whether agents take rules from a note: another client's instructions in the root, or rules that AGENTS.md sends them to. */
export function isRuleFile({ control, named }: VaultState, path: string): boolean {
  if (path === control.instructions?.path || !isMarkdown(path)) return false;
  return isInstructionFile(path) ? !path.includes('/') : named.has(path) && RULES.test(path);
}
