import type { Version } from './version';

export interface AuditFinding {
  readonly rule: 'protected-change' | 'unlogged-write';
  readonly severity: 'info' | 'warning';
  readonly path: string;
  readonly message: string;
  /** The file's hash after the change, so that a decision about this change covers no later one. */
  readonly subject: string;
  /** When it was seen, in epoch milliseconds. It is not reported before `dueAt`. */
  readonly at: number;
  readonly dueAt: number;
  /** The version that is accepted if the person says that the change was theirs. */
  readonly version: Version;
  /** The hash that was seen first, if the file has changed again since. */
  readonly seenHash?: string;
}
