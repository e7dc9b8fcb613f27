const NAMES = [
  'agents.md',
  'agents.override.md',
  'claude.md',
  'claude.local.md',
  '_claude.md',
  'gemini.md',
  'hermes.md',
  '.hermes.md',
  '.cursorrules',
];

const RULE_FOLDERS = /(?:^|\/)\.(?:claude|cursor)\/rules\//;

/**
 * Whether some agent loads this file as its instructions. The hook asks before it loads the core, so this file imports
 * nothing.
 */
export function isInstructionFile(path: string): boolean {
  const lower = path.toLowerCase();
  return NAMES.includes(lower.slice(lower.lastIndexOf('/') + 1)) || RULE_FOLDERS.test(lower);
}
