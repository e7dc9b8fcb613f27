import type { Progress } from '../../../src/core/vault/ports';
import { en } from '../../../src/locales/en';
import type { Terminal } from '../terminal';

const QUIET_MS = 500;
const EVERY_MS = 100;
const CLEAR_LINE = '\r\x1b[K';

/** Shows progress on one line of standard error: only on a terminal, not with `--json`, and only after half a second. */
export class ProgressLine {
  private dueAt = performance.now() + QUIET_MS;
  private isShown = false;

  constructor(
    private readonly terminal: Terminal,
    private readonly isJson: () => boolean | undefined,
  ) {}

  readonly show: Progress = (task, done, total) => {
    if (done >= total) return this.clear();
    const now = performance.now();
    if (now < this.dueAt) return;
    this.dueAt = now + EVERY_MS;
    const { stderr, env } = this.terminal;
    if (!stderr.isTTY || env.TERM === 'dumb' || this.isJson()) return;
    this.isShown = true;
    stderr.write(CLEAR_LINE + en.dashboard.progress(task, done, total));
  };

  clear(): void {
    if (this.isShown) this.terminal.stderr.write(CLEAR_LINE);
    this.isShown = false;
  }
}
