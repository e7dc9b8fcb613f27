import { describe, expect, it } from 'vitest';
import { RECIPE_NAMES } from '../../src/core/assistant/routines/recipes';
import { signoffIn } from '../support/signoff';
import { makeVault } from '../support/vault';

async function started() {
  const vault = makeVault({ '.obsidian/': '' });
  const signoff = signoffIn(vault.root);
  await signoff('init --preset assistant');
  return { vault, signoff };
}

const DAY = '--day 2026-12-24';

describe('the daily commands', () => {
  it('make, add to, plan and tell a day', async () => {
    const { vault, signoff } = await started();
    vault.write('a.json', [{ title: 'One', start: '09:00' }]);
    vault.write('b.json', { items: [{ title: 'Two', start: '10:00' }] });
    expect((await signoff(`daily ${DAY} --agent hermes --json`)).json).toMatchObject({
      created: true,
      path: 'Daily/2026-12-24.md',
    });
    expect((await signoff(`daily add Shipped it --section Wins ${DAY} --agent hermes`)).code).toBe(0);
    const plan = await signoff(`daily plan --tasks - --events a.json --events b.json ${DAY} --agent hermes`, {
      input: ['Rent'],
    });
    expect(plan.stdout).toContain('3 new');
    expect(vault.read('Daily/2026-12-24.md')).toContain('## Wins\n- Shipped it\n');
    expect((await signoff(`brief ${DAY}`)).stdout).toContain(
      '• Rent\n\nSchedule\n• 09:00 One\n• 10:00 Two\n',
    );
  });

  it('exit with 5 for a proposal, and with 2 for bad input', async () => {
    const { signoff } = await started();
    for (const words of ['daily', 'daily add x', 'health --report'])
      expect((await signoff(`${words} --agent codex`)).code).toBe(5);
    for (const words of ['daily --day tomorrow', 'daily plna', 'daily plan --tasks - --events -'])
      expect((await signoff(`${words} --agent hermes`)).code).toBe(2);
  });

  it("register a recipe in its owner's Hermes profile", async () => {
    const { signoff } = await started();
    const { register } = (await signoff('schedule add --recipe morning-brief --owner hermes/work --json'))
      .json;
    expect(register.hermes).toMatch(/^hermes -p work cron create /);
    expect(register.cron).toMatch(/^15 7 \* \* \* cd .+ && hermes -p work chat -q /);
  });

  it('allow an unattended agent the vault’s server, and the web only for a recipe that needs it', async () => {
    const { signoff } = await started();
    const lineFor = async (recipe) =>
      (await signoff(`schedule add --recipe ${recipe} --owner claude --json`)).json.register.cron;
    expect(await lineFor('morning-brief')).toMatch(/ claude --allowedTools mcp__signoff-[\w-]+ -p "/);
    expect(await lineFor('news-digest')).toMatch(/ mcp__signoff-[\w-]+ WebSearch WebFetch -p "/);
  });

  it('have recipes that say how to register them, and name only real commands and options', async () => {
    const { signoff } = await started();
    const named = new Map();
    for (const recipe of RECIPE_NAMES) {
      const { prompt, register } = (await signoff(`schedule add --recipe ${recipe} --json`)).json;
      expect(register.hermes).toMatch(
        new RegExp(`^hermes cron create '.+' ".+ show ${recipe} --prompt\\)" --name ${recipe} --workdir .`),
      );
      for (const [, command, rest] of prompt.matchAll(
        /`signoff ([a-z]+(?: (?:add|plan|promote|start|finish))?)([^`]*)`/g,
      ))
        named.set(command, [...(named.get(command) ?? []), ...(rest.match(/--[a-z]+/g) ?? [])]);
    }
    expect((await signoff('schedule show vault-health --prompt')).stdout).toMatch(
      /^This is the scheduled job "vault-health"/,
    );
    expect(named.size).toBeGreaterThan(10);
    for (const [command, options] of named) {
      const { stdout } = await signoff(`${command} --help`);
      for (const word of [`signoff ${command}`, ...options]) expect(stdout).toContain(word);
    }
  }, 120_000);
});
