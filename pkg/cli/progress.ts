import type { Progress } from '../../src/core/vault/ports';
import { en } from '../../src/locales/en';

const QUIET_MS = 500;
const EVERY_MS = 100;
const CLEAR_LINE = '\r\x1b[K';

let shownAt = 0;
let isShown = false;

/** One line on standard error, only on a terminal, and only once the command has taken long enough to wonder. */
export const showProgress: Progress = (task, done, total) => {
  if (done >= total) return clearProgress();
  const now = process.uptime() * 1000;
  if (now < QUIET_MS || now - shownAt < EVERY_MS) return;
  shownAt = now;
  if (!process.stderr.isTTY || process.env.TERM === 'dumb') return;
  isShown = true;
  process.stderr.write(CLEAR_LINE + en.dashboard.progress(task, done, total));
};

export function clearProgress(): void {
  if (isShown) process.stderr.write(CLEAR_LINE);
  isShown = false;
}
