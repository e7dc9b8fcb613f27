import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Stage } from './stage';

/** Runs the built command on the demo vault, and gives what it printed. */
export type Signoff = (args: readonly string[], input?: string) => string;

/** An agent tidies the demo vault with its shell, between the hooks that Claude Code would run, and overdoes it. */
export function tidyUp(root: string, signoff: Signoff): void {
  const call = { tool_name: 'Bash', tool_use_id: 'tidy', tool_input: { command: 'sh tidy.sh' } };
  const send = (event: string) =>
    signoff(
      ['hook', 'claude'],
      JSON.stringify({ hook_event_name: event, session_id: 'demo', cwd: root, ...call }),
    );

  send('PreToolUse');
  const stage = new Stage(root);
  stage.edit('02 Work/Launch checklist.md', (text) => text.replace('[ ] Feed', '[x] Feed'));
  rmSync(join(root, '03 Research/Static site generators.md'));
  renameSync(join(root, '03 Research/E-ink displays.md'), join(root, '04 Knowledge/E-ink displays.md'));
  send('PostToolUse');
}
