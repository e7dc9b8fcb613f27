import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { builtSignoffIn } from '../support/signoff';
import { writable } from '../support/writes';

const TOO_LARGE = 'is larger than 16 MB';
const TODAY = new Date().toISOString().slice(0, 10);

/** A vault in which one file has 300 MB, and the built command with a fraction of that for its heap. */
function withHuge(path) {
  const { vault } = writable({ 'Free/small.md': 'beans\n' });
  const grow = (huge) => {
    vault.write(huge, 'beans\n');
    truncateSync(join(vault.root, huge), 300 * 2 ** 20);
  };
  if (path) grow(path);
  const command = builtSignoffIn(vault.root);
  const signoff = async (args, input) => {
    const env = { NODE_OPTIONS: '--max-old-space-size=48', SIGNOFF_AGENT: 'codex' };
    const { code, stdout, stderr } = await command(args, { env, input });
    return { code, said: stdout + stderr };
  };
  return { vault, signoff, grow };
}

const naming = (code, cause = TOO_LARGE) => ({ code, said: expect.stringContaining(cause) });

it.each([
  ['a dropped file', 'Signoff/jobs/x.json', 'status', 0],
  ['a note to read first', 'Now.md', 'context', 0],
  ['a note to write to', 'Free/n.md', 'write Free/n.md --mode append --text x', 3],
  ['a note to read', 'Free/n.md', 'read Free/n.md', 2],
  ['a log', `Signoff/logs/${TODAY} other.md`, 'log', 0],
  ["today's log", `Signoff/logs/${TODAY} other.md`, 'status', 0],
  ['the route map', 'routes.json', 'write Free/n.md --mode create --text x', 3],
  ['the instructions', 'AGENTS.md', 'status', 0],
])('names %s that is too large', async (_, path, args, code) => {
  expect(await withHuge(path).signoff(args)).toEqual(naming(code, `${path} ${TOO_LARGE}`));
});

it('searches and checks the other notes', async () => {
  const { signoff } = withHuge('Free/n.md');
  expect((await signoff('search beans')).said).toMatch(/Free\/small\.md[^]*Not searched in full: 1 note/);
  expect((await signoff('health')).said).toContain('Larger than 16 MB');
});

it("still writes when the agent's own log is too large", async () => {
  const { vault, signoff, grow } = withHuge();
  await signoff('log add first');
  grow(vault.paths('Signoff/logs')[0]);
  expect((await signoff('write Free/n.md --mode create --text x')).code).toBe(0);
  expect(vault.paths('Signoff/undo/pending')).toEqual([]);
});

it('refuses standard input that is too large, in a hook too', async () => {
  const { signoff } = withHuge();
  const input = 'x'.repeat(60 * 2 ** 20);
  expect(await signoff('write Free/n.md --mode create --file -', input)).toEqual(naming(3, 'limit of 4 MB'));
  expect(await signoff('hook claude --vault .', input)).toEqual(naming(2));
});
