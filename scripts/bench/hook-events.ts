import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { SIGNOFF, type Trial } from './compare';

const MAP = {
  routes: {
    signoff: '00 System/Signoff',
    journal: { path: 'Journal', write: 'append' },
    work: { path: 'Work', write: 'free' },
  },
};
const NOTE = `---\ntags:\n  - plan\n---\n\n# Plan\n\n${'Some of the usual length.\n\n'.repeat(50)}## Log\n\n- 0\n`;

/** Gives a vault the rules and notes that the events are about. Without `route_map`, the map must be searched for. */
export function furnish(vault: string, { namesMap = true } = {}): void {
  const files = {
    'AGENTS.md': `${namesMap ? '---\nroute_map: routes.json\n---\n\n' : ''}# Rules\n\nWrite by route.\n`,
    'routes.json': JSON.stringify(MAP),
    'Journal/Plan.md': NOTE,
  };
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(vault, path)), { recursive: true });
    writeFileSync(join(vault, path), text);
  }
}

/** One event of each kind, as Claude Code sends it, in the order in which they must run. */
export function sampleEvents(vault: string): Trial[] {
  let line = 0;
  let session = 0;
  const event = (name: string, fields = {}) => ({
    hook_event_name: name,
    session_id: `${vault} ${session}`,
    cwd: vault,
    ...fields,
  });
  const tool = (name: string, toolName: string, path: string, input: object) =>
    event(name, { tool_name: toolName, tool_input: { file_path: join(vault, path), ...input } });
  const addLine = (name: string) =>
    tool(name, 'Edit', 'Journal/Plan.md', {
      old_string: `- ${line}\n`,
      new_string: `- ${line}\n- ${line + 1}\n`,
    });

  const args = [SIGNOFF, 'hook', 'claude', '--vault', vault];
  return [
    { name: 'start, with the context', prepare: () => void session++, payload: () => event('SessionStart') },
    {
      name: 'outside the vault',
      payload: () => tool('PreToolUse', 'Write', '../code.ts', { content: NOTE }),
    },
    {
      name: 'before a write, denied',
      payload: () => tool('PreToolUse', 'Write', 'Journal/Plan.md', { content: 'Gone' }),
      exitCode: 2,
    },
    {
      name: 'before a dropped handoff',
      payload: () => tool('PreToolUse', 'Write', '00 System/Signoff/handoffs/done.json', { content: '{}' }),
    },
    { name: 'before a write, allowed', payload: () => addLine('PreToolUse') },
    {
      name: 'after a write',
      prepare: () => appendFileSync(join(vault, 'Journal/Plan.md'), `- ${line + 1}\n`),
      payload: () => addLine('PostToolUse'),
    },
    { name: 'stop, asking for a handoff', prepare: () => void line++, payload: () => event('Stop') },
  ].map((trial) => ({ ...trial, args }));
}
