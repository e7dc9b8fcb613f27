/** The rules' names, in the order in which they are shown. They are public, as `--rule` and in JSON. */
export const RULE_NAMES = [
  'broken-route',
  'invalid-record',
  'secret',
  'protected-change',
  'unlogged-write',
  'sync-conflict',
  'duplicate-owner',
  'blind-schedule',
  'stale-instruction',
  'instructions-at-risk',
  'startup-too-long',
  'canonical-too-long',
  'hot-memory-full',
  'unreadable-file',
  'line-numbers',
  'broken-link',
  'broken-heading-link',
  'missing-source',
  'stale',
  'unbounded-schedule',
  'stray-file',
  'duplicate-note',
  'empty-note',
  'not-in-index',
  'orphan',
  'index-only',
] as const;
export type RuleName = (typeof RULE_NAMES)[number];

/** The severities, from the least to the most serious. */
export const SEVERITIES = ['info', 'warning', 'error'] as const;
export type Severity = (typeof SEVERITIES)[number];

/** What the person can do about a finding, besides opening its file, snoozing it and ignoring it. */
export type Fix =
  | { readonly kind: 'verify' }
  | { readonly kind: 'archive' }
  | { readonly kind: 'move-to-scratch' }
  | { readonly kind: 'accept'; readonly subject: string }
  | { readonly kind: 'set-allowed-paths'; readonly name: string; readonly writes: readonly string[] }
  | { readonly kind: 'relink'; readonly path: string }
  | { readonly kind: 'open'; readonly path: string }
  | { readonly kind: 'repoint'; readonly route: string; readonly path: string };

export interface HealthFinding {
  readonly rule: RuleName;
  readonly severity: Severity;
  readonly path: string;
  /** Tells apart several findings of one rule in one file: the link, route or mention that is at fault. */
  readonly subject?: string;
  readonly message: string;
  /** The vault path that was probably meant. */
  readonly suggestion?: string;
  /** Set for what is true but seldom worth the person's time. The default report leaves it out. */
  readonly minor?: boolean;
  /** A sentence that is the same for all findings of this rule that have one cause. They are shown as one row. */
  readonly cause?: string;
  /** The id of the change set that is known to have caused it. */
  readonly set?: string;
  readonly fixes: readonly Fix[];
}
