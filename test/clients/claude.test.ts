import { SERVER } from './support/connected';
import { anthropicMessages } from './support/model-apis';
import { describeClient } from './support/scenarios';

describeClient({
  name: 'claude',
  npmPackage: '@anthropic-ai/claude-code@2.1.358',
  needsScripts: true,
  api: anthropicMessages,
  configure(sandbox, modelUrl, other) {
    sandbox.write('~/.claude.json', { mcpServers: { files: other } });
    return {
      ANTHROPIC_BASE_URL: modelUrl,
      ANTHROPIC_API_KEY: 'made-up',
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    };
  },
  trust(sandbox) {
    const state = JSON.parse(sandbox.read('~/.claude.json') ?? '') as { projects: Record<string, object> };
    state.projects[sandbox.vault] = { ...state.projects[sandbox.vault], hasTrustDialogAccepted: true };
    sandbox.write('~/.claude.json', state);
  },
  promptArguments: ['--allowedTools', 'Read', 'Edit', 'Bash', 'mcp__files', `mcp__${SERVER}`, '-p'],
  // It edits only a file that it has read.
  edit: (file_path, old_string, new_string) => [
    { name: 'Read', input: { file_path } },
    { name: 'Edit', input: { file_path, old_string, new_string } },
  ],
  shell: (command) => [{ name: 'Bash', input: { command } }],
  mcp: (server, tool, input) => [{ name: `mcp__${server}__${tool}`, input }],
});
