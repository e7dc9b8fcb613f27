import { expect, it, onTestFinished, vi } from 'vitest';
import { ProgressLine } from '../../pkg/cli/program/progress';
import { runCommand } from '../../pkg/cli/commands/registry';
import { fakeTerminal } from '../support/signoff';
import { makeVault, scratchFolder } from '../support/vault';

function shownWith({ isTTY, seconds, json = false }) {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const written = [];
  const stderr = { isTTY, write: (text) => written.push(text) };
  const { show } = new ProgressLine({ stderr, env: { TERM: 'xterm' } }, () => json);
  vi.advanceTimersByTime(seconds * 1000);
  show('reading', 1000, 50_000);
  for (const done of [1001, 50_000]) show('reading', done, 50_000);
  return written;
}

it('long work shows one line on a terminal, and clears it', () => {
  expect(shownWith({ isTTY: true, seconds: 1 })).toEqual([
    '\r\x1b[KReading notes: 1,000 of 50,000',
    '\r\x1b[K',
  ]);
});

it.each([
  { isTTY: false, seconds: 1 },
  { isTTY: true, seconds: 1, json: true },
  { isTTY: true, seconds: 0.2 },
])('a pipe, --json and short work show none: %o', (call) => {
  expect(shownWith(call)).toEqual([]);
});

it.each(['snapshot', 'changes', 'health', 'search two', 'undo none'])(
  'slow work for `%s` is shown on a terminal, and leaves no line behind',
  async (command) => {
    let now = 0;
    vi.spyOn(performance, 'now').mockImplementation(() => (now += 1000));
    async function shownFor(line) {
      const { root } = makeVault({ '.obsidian/': '', 'a.md': 'one', 'b.md': 'two', 'c.md': 'three' });
      const terminal = fakeTerminal(line.split(' '), {
        cwd: root,
        env: { XDG_STATE_HOME: scratchFolder() },
        isTTY: true,
      });
      terminal.stderr.isTTY = true;
      await runCommand(terminal);
      return String(terminal.stderr.read() ?? '').split('\r\x1b[K');
    }
    const lines = await shownFor(command);
    expect(lines[1]).toMatch(/: \d+ of \d+$/);
    expect(lines.at(-1)).toMatch(/^(?:signoff: .*\n)?$/);
    expect(await shownFor(`${command} --json`)).toEqual(['']);
  },
);
