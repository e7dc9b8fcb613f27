import { dirname } from 'node:path';
import { describe, expect, it } from 'vitest';
import { connectedFor, NOTES } from './support/connected';
import type { Driver } from './support/driver';
import { geminiContent } from './support/model-apis';
import { describeClient } from './support/scenarios';

const gemini: Driver = {
  name: 'gemini',
  npmPackage: '@google/gemini-cli@0.72.0',
  needsScripts: false,
  api: geminiContent,
  configure(sandbox, modelUrl, other) {
    sandbox.write('~/.gemini/settings.json', {
      // Without a model's name, it first asks a model which to use.
      model: { name: 'gemini-2.5-pro' },
      security: { auth: { selectedType: 'gemini-api-key' } },
      privacy: { usageStatisticsEnabled: false },
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
      mcpServers: { files: other },
    });
    return { GEMINI_API_KEY: 'made-up', GOOGLE_GEMINI_BASE_URL: modelUrl };
  },
  trust: (sandbox) => sandbox.write('~/.gemini/trustedFolders.json', { [sandbox.root]: 'TRUST_FOLDER' }),
  promptArguments: ['--approval-mode', 'yolo', '-p'],
  edit: (file_path, old_string, new_string) => [
    { name: 'replace', input: { file_path, old_string, new_string, instruction: 'Change the line.' } },
  ],
  shell: (command) => [{ name: 'run_shell_command', input: { command } }],
  mcp: (server, tool, input) => [{ name: `mcp_${server}_${tool}`, input }],
};

describeClient(gemini);

describe('started above the vault', () => {
  const connected = connectedFor(gemini);

  it('reaches no protected note by a path that it corrects', async () => {
    const { sandbox } = connected();
    const edit = (file: string) => gemini.edit(file, 'first', 'second');
    const write = (file_path: string) => [{ name: 'write_file', input: { file_path, content: 'second\n' } }];
    const { heard } = await connected().converse(
      {
        bareName: edit('An.md'),
        vaultPath: edit('People/An.md'),
        mention: write('@My notes 笔记/People/An.md'),
        encoded: write('My%20notes%20笔记/People/An.md'),
        allowed: edit('@My notes 笔记/Inbox/Later.md'),
      },
      { cwd: dirname(sandbox.vault) },
    );
    expect(sandbox.read('People/An.md')).toBe(NOTES['People/An.md']);
    for (const step of ['bareName', 'vaultPath']) expect(heard[step]).toContain('as an absolute path');
    for (const step of ['mention', 'encoded']) expect(heard[step]).toContain('People/An.md was not changed');
    expect(sandbox.read('Inbox/Later.md')).toContain('second');
    expect(await sandbox.signoff('changes')).toMatchObject({ sets: [{ by: 'gemini', guessed: false }] });
  });
});
