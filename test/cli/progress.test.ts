import { expect, it, onTestFinished, vi } from 'vitest';
import { ProgressLine } from '../../pkg/cli/program/progress';

function shownWith({ isTTY, seconds }) {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const written = [];
  const stderr = { isTTY, write: (text) => written.push(text) };
  const { show } = new ProgressLine({ stderr, env: { TERM: 'xterm' } });
  vi.advanceTimersByTime(seconds * 1000);
  for (const done of [1000, 1001, 50_000]) show('reading', done, 50_000);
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
  { isTTY: true, seconds: 0.2 },
])('a pipe and short work show none: %o', (call) => {
  expect(shownWith(call)).toEqual([]);
});
