import type { Version } from './version';

export interface AuditFinding {
  readonly rule: 'protected-change' | 'unlogged-write';
  readonly severity: 'info' | 'warning';
  readonly path: string;
  readonly message: string;
  /** The hash that the change led to, so that a decision about it covers no later one. */
  readonly subject: string;
  /** When it was seen, in epoch milliseconds. It is not reported before `dueAt`. */
  readonly at: number;
  readonly dueAt: number;
  /** What to put the person's name to, should they say that it was them. */
  readonly version: Version;
  /** The hash that was seen first, if the file has changed again since. */
  readonly seenHash?: string;
}
