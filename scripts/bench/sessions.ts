import { cpSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BARE_NODE, markdownTable, SIGNOFF, timeBeside, type Trial } from './compare';
import { FEW_RECORDS, YEAR, type Vaults } from './vaults';

const TARGET = 5;
const EDIT = { old_string: '## Focus\n', new_string: '## Focus\n- One more\n' };

/** A Markdown table of the start and stop hooks. The last two vaults differ only in their finished records. */
export async function benchSessions(vaults: Vaults, rounds: number, scratch: string): Promise<string> {
  const sources = {
    '10 records': await vaults.get(100, FEW_RECORDS),
    'A year, tidied': await vaults.get(100, YEAR, { isTidied: true }),
    'A year': await vaults.get(100, YEAR),
  };
  const columns = Object.values(sources).map((source) => {
    const vault = mkdtempSync(join(scratch, 'session-'));
    cpSync(source, vault, { recursive: true, preserveTimestamps: true });
    const baseline = { ...BARE_NODE, isCpuTime: true };
    return timeBeside(baseline, conversationIn(vault), rounds, scratch).filter(({ name }) => name !== '');
  });
  const rows = (columns[0] ?? []).map(({ name }, at) => {
    const timings = columns.flatMap((column) => column[at] ?? []);
    return [
      name,
      ...timings.map(({ ms, ratio }) => `${ms.toFixed(0)} (${ratio.toFixed(1)})`),
      timings.every(({ ratio }) => ratio <= TARGET) ? 'Met' : 'Missed',
    ];
  });
  return markdownTable(['Median CPU ms (ratio)', ...Object.keys(sources), `Within ${TARGET}`], rows);
}

/** Three turns, as Claude Code sends them. The tool calls have no name, since they are not reported. */
function conversationIn(vault: string): Trial[] {
  let session = 0;
  const note = join(vault, '02 Work/Plan.md');
  writeFileSync(note, EDIT.old_string);
  const addLine = () =>
    writeFileSync(note, readFileSync(note, 'utf8').replace(EDIT.old_string, EDIT.new_string));
  const event = (name: string, hook_event_name: string, fields = {}, prepare?: () => void): Trial => ({
    name,
    args: [SIGNOFF, 'hook', 'claude', '--vault', vault],
    isCpuTime: true,
    prepare,
    payload: () => ({ hook_event_name, session_id: `${vault} ${session}`, cwd: vault, ...fields }),
  });
  const turn = (name: string, tool_name: string, tool_input: object) => [
    event('', 'PreToolUse', { tool_name, tool_input }),
    event('', 'PostToolUse', { tool_name, tool_input }, addLine),
    event(name, 'Stop', { last_assistant_message: 'Added a line to the note.' }),
  ];
  const personEdits = () => {
    session++;
    addLine();
  };
  return [
    event('Start, after an edit', 'SessionStart', {}, personEdits),
    event('Stop, nothing changed', 'Stop', { last_assistant_message: 'There is nothing to do.' }),
    ...turn('Stop after a file tool', 'Edit', { file_path: note, ...EDIT }),
    ...turn('Stop after a shell’s change', 'Bash', { command: './add-line Plan.md' }),
  ];
}
