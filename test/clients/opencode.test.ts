import { describe, expect, it } from 'vitest';
import { connectedFor, NOTES } from './support/connected';
import type { Driver } from './support/driver';
import { openAiChat } from './support/model-apis';
import { describeClient } from './support/scenarios';

const opencode: Driver = {
  name: 'opencode',
  npmPackage: 'opencode-ai@1.19.5',
  needsScripts: true,
  api: openAiChat,
  configure(sandbox, modelUrl, { command, args }) {
    sandbox.write('~/.config/opencode/opencode.json', {
      model: 'scripted/model',
      provider: {
        scripted: {
          npm: '@ai-sdk/openai-compatible',
          options: { baseURL: `${modelUrl}/v1` },
          models: { model: { tool_call: true }, 'gpt-5': { tool_call: true } },
        },
      },
      mcp: { files: { type: 'local', command: [command, ...args] } },
    });
    const off = ['AUTOUPDATE', 'MODELS_FETCH', 'DEFAULT_PLUGINS', 'LSP_DOWNLOAD'];
    // Before it loads a plugin, it tries to install the package of plugins' types.
    return {
      ...Object.fromEntries(off.map((name) => [`OPENCODE_DISABLE_${name}`, '1'])),
      npm_config_offline: 'true',
    };
  },
  promptArguments: ['run'],
  stopsAtOnce: true,
  edit: (filePath, oldString, newString) => [{ name: 'edit', input: { filePath, oldString, newString } }],
  shell: (command) => [{ name: 'bash', input: { command, description: 'Tidies' } }],
  mcp: (server, tool, input) => [{ name: `${server}_${tool}`, input }],
};

describeClient(opencode);

describe('a subagent of a model that edits by patch', () => {
  const connected = connectedFor(opencode);

  it('is checked, and its work is part of the conversation', async () => {
    const { sandbox } = connected();
    const patch = (path: string) => {
      const patchText = `*** Begin Patch\n*** Update File: ${path}\n@@\n-first\n+second\n*** End Patch`;
      return [{ name: 'apply_patch', input: { patchText } }];
    };
    const { heard } = await connected().converse(
      {
        own: patch('Inbox/想法.md'),
        delegate: [
          { name: 'task', input: { description: 'Tidy', prompt: 'Tidy.', subagent_type: 'general' } },
        ],
        denied: patch('People/An.md'),
        allowed: patch('Inbox/Later.md'),
        report: ['The subagent is done.'],
      },
      { command: ['opencode', 'run', '--model', 'scripted/gpt-5', 'Tidy my notes.'] },
    );
    expect(heard.denied).toContain('People/An.md was not changed');
    expect(sandbox.read('People/An.md')).toBe(NOTES['People/An.md']);
    expect(await sandbox.signoff('changes')).toMatchObject({
      sets: [{ by: 'opencode', guessed: false, files: [{ kind: 'edited' }, { kind: 'edited' }] }],
    });
  });
});
