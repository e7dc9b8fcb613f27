import { describe, expect, it, vi } from 'vitest';
import { listCodexHooks } from '../../pkg/cli/doctor/codex-trust';
import { thisMachine } from '../../pkg/cli/clients/machine';
import { connectedFor } from './support/connected';
import type { Driver } from './support/driver';
import { openAiResponses } from './support/model-apis';
import { describeClient } from './support/scenarios';

const CONFIG = '~/.codex/config.toml';

/** Its current models call every tool from a script. */
const call = (tool: string, input: unknown) => [
  { name: 'exec', input: `text(await tools.${tool}(${JSON.stringify(input)}));` },
];

const codex: Driver = {
  name: 'codex',
  npmPackage: '@openai/codex@0.177.3',
  needsScripts: false,
  api: openAiResponses,
  configure(sandbox, modelUrl, { command, args }) {
    const lines = [
      'model = "gpt-6.2-sol"',
      'model_provider = "scripted"',
      'check_for_update_on_startup = false',
      'analytics.enabled = false',
      'features = { plugins = false, apps = false, daemon_auto_start = false }',
      '[model_providers.scripted]',
      'name = "Scripted"',
      `base_url = "${modelUrl}/v1"`,
      '[mcp_servers.files]',
      `command = ${JSON.stringify(command)}`,
      `args = ${JSON.stringify(args)}`,
    ];
    sandbox.write(CONFIG, `${lines.join('\n')}\n`);
    return {};
  },
  async trust(sandbox) {
    const listed = await listCodexHooks({ ...thisMachine(process), env: sandbox.env }, sandbox.vault, 60_000);
    if ('failure' in listed) throw new Error(`Codex ${listed.failure}.`);
    const records = listed.value.map(
      ({ key, currentHash }) =>
        `[hooks.state.${JSON.stringify(key)}]\ntrusted_hash = ${JSON.stringify(currentHash)}\n`,
    );
    sandbox.write(CONFIG, [sandbox.read(CONFIG), ...records].join('\n'));
  },
  // Its sandbox needs features of the kernel that a container may lack.
  promptArguments: ['exec', '--skip-git-repo-check', '--dangerously-bypass-approvals-and-sandbox'],
  edit: (file, line, replacement) =>
    call(
      'apply_patch',
      `*** Begin Patch\n*** Update File: ${file}\n@@\n-${line}\n+${replacement}\n*** End Patch`,
    ),
  // A login shell would set PATH anew.
  shell: (cmd) => call('exec_command', { cmd, login: false, yield_time_ms: 30_000 }),
  mcp: (server, tool, input) => call(`mcp__${server.replaceAll('-', '_')}__${tool}`, input),
};

describeClient(codex);

describe('its shell', () => {
  const connected = connectedFor(codex);

  it('has a patch checked, and a command recorded that outlasts its call', async () => {
    const { sandbox } = connected();
    const patch = '*** Begin Patch\n*** Update File: An.md\n@@\n-first\n+second\n*** End Patch';
    const { heard } = await connected().converse({
      patch: codex.shell(`cd People && apply_patch <<'END'\n${patch}\nEND`),
      slow: call('exec_command', {
        cmd: 'until [ -e ../go ]; do sleep 0.1; done; rm People/Chen.md',
        yield_time_ms: 250,
      }),
      async meanwhile() {
        sandbox.write('../go', '');
        await vi.waitUntil(() => sandbox.read('People/Chen.md') === undefined, 60_000);
        return codex.shell('true');
      },
    });
    expect(heard.patch).toContain('People/An.md was not changed');
    expect(Object.values(heard).join('\n')).toContain('- People/Chen.md: ');
    expect(await sandbox.signoff('changes')).toMatchObject({
      sets: [{ by: 'codex', files: [{ path: 'People/Chen.md' }] }],
    });
  });
});

describe('doctor', () => {
  const connected = connectedFor(codex);

  it('reports a hook that has changed since it was trusted, and grants no trust', async () => {
    const { sandbox } = connected();
    const config = sandbox.read(CONFIG);
    sandbox.write(
      '~/.codex/hooks.json',
      sandbox.read('~/.codex/hooks.json')?.replace('"timeout": 90', '"timeout": 91') ?? '',
    );
    const { code, output } = await sandbox.run('signoff', ['doctor', 'codex']);
    expect(output).toContain('It skips the hook for SessionStart: what you trusted has changed since.');
    expect([code, sandbox.read(CONFIG)]).toEqual([1, config]);
  });
});
