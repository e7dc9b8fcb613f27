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

/** Whether some agent loads this file as its instructions. Without imports, since the hook asks before it loads the core. */
export function isInstructionFile(path: string): boolean {
  const folded = path.toLowerCase();
  return NAMES.includes(folded.slice(folded.lastIndexOf('/') + 1)) || RULE_FOLDERS.test(folded);
}
