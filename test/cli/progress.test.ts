import { expect, it, onTestFinished, vi } from 'vitest';

async function shownWith({ isTTY, seconds }) {
  vi.resetModules();
  const { showProgress } = await import('../../pkg/cli/progress');
  const written = [];
  vi.stubEnv('TERM', 'xterm');
  vi.spyOn(process, 'uptime').mockReturnValue(seconds);
  vi.spyOn(process, 'stderr', 'get').mockReturnValue({ isTTY, write: (text) => written.push(text) });
  onTestFinished(() => void vi.unstubAllEnvs().restoreAllMocks());
  for (const done of [1000, 1001, 50_000]) showProgress('reading', done, 50_000);
  return written;
}

it('long work shows one line on a terminal, and clears it', async () => {
  expect(await shownWith({ isTTY: true, seconds: 1 })).toEqual([
    '\r\x1b[KReading notes: 1,000 of 50,000',
    '\r\x1b[K',
  ]);
});

it.each([
  { isTTY: false, seconds: 1 },
  { isTTY: true, seconds: 0.2 },
])('a pipe and short work show none: %o', async (call) => {
  expect(await shownWith(call)).toEqual([]);
});
