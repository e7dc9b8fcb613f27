import { expect, it } from 'vitest';
import { REPLY_CHARACTERS } from '../../../pkg/cli/mcp/reply';
import { memoryTool } from '../../../pkg/cli/mcp/tools/memory';
import { applySetup } from '../../../src/core/app/setup/operations';
import { memoryOperations } from '../../../src/core/assistant/memory/operations';
import { addRecipe } from '../../../src/core/assistant/routines/add-recipe';
import { RECIPE_NAMES } from '../../../src/core/assistant/routines/recipes';
import { memoryVault } from '../../core/assistant/memory/memory-vault';
import { connect } from '../../support/mcp';
import { makeVault } from '../../support/vault';

async function starter() {
  const vault = makeVault();
  // The server goes by the real clock, and would find a run late that was due since the tests' usual day.
  vault.setNow(new Date().toISOString());
  await vault.person(applySetup, { preset: 'assistant' });
  const promptOf = async (recipe) => (await vault.as('hermes')(addRecipe, { recipe })).prompt;
  return { promptOf, ...(await connect(vault.root, { agent: 'hermes' })) };
}

it("the recipes' prompts name only tools, actions and statuses that the server has", async () => {
  const { client, promptOf } = await starter();
  const { tools } = await client.listTools();
  for (const recipe of RECIPE_NAMES) {
    const named = [...(await promptOf(recipe)).matchAll(/\(tool (\w+)(?:, (\w+) (\w+))?;/g)];
    expect(named.length).toBeGreaterThan(2);
    for (const [, tool, field, value] of named) {
      expect(tools.map(({ name }) => name)).toContain(tool);
      const { properties } = tools.find(({ name }) => name === tool).inputSchema;
      if (field) expect(properties[field].enum).toContain(value);
    }
  }
});

it('a nightly pass that files only a fact is told to log it, and then is ok', async () => {
  const { call, promptOf } = await starter();
  const name = 'nightly-pass';
  expect(await promptOf(name)).toMatch(/If you filed anything.* Log \(tool memory, action add;/);
  const { id: run } = await call('run', { name, status: 'start' });
  await call('memory', { action: 'remember', kind: 'fact', text: 'Port 8443', run });
  await call('memory', { action: 'add', text: 'Filed the port', run });
  expect((await call('run', { name, status: 'ok' })).state).toBe('ok');
});

it('seen fits a reply, and says how to get the rest', async () => {
  const { call } = await starter();
  const items = Array.from({ length: 1000 }, (_, at) => `https://example.com/releases/${at}`);
  const reply = await call('memory', { action: 'seen', target: 'digests', items });
  expect(JSON.stringify(reply).length).toBeLessThan(REPLY_CHARACTERS);
  expect(reply.unseen).toEqual(items.slice(0, reply.unseen.length));
  expect(reply.message).toContain(`${1000 - reply.unseen.length} unseen`);
});

it('promote lists only whole entries to remove, as many as fit a reply', async () => {
  const { home, hermes, agent, idsOf } = memoryVault();
  const texts = Array.from({ length: 30 }, (_, at) => `${at} ${'记'.repeat(1000)}`);
  home.write('memories/MEMORY.md', texts.join('\n§\n'));
  const call = { perform: agent, memory: memoryOperations(hermes) };
  const { json } = await memoryTool.run(call, { action: 'promote', items: await idsOf('记') });
  expect(json).toMatchObject({ remove: texts.slice(0, 14), message: expect.stringContaining('16 more') });
});

it('names a missing field as the tool does, and files no event under the wrong day', async () => {
  const { call } = await starter();
  const errorOf = async (input) => (await call('memory', input)).error?.message;
  expect(await errorOf({ action: 'seen', items: ['a'] })).toBe('"target" is missing.');
  expect(await errorOf({ action: 'promote' })).toBe('"items" is missing.');
  expect(await errorOf({ action: 'remember', kind: 'event', text: 'x', day: '2026-12-20' })).toContain(
    'use add',
  );
});
