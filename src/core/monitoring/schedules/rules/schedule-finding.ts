import type { Severity } from '../../../health/finding';

export interface ScheduleFinding {
  readonly rule: 'duplicate-owner' | 'unbounded-schedule' | 'blind-schedule';
  readonly severity: Severity;
  readonly path: string;
  readonly subject?: string;
  readonly message: string;
  /** `bound` gives the schedule with that id this write surface. */
  readonly remedies: readonly (
    | { readonly kind: 'open'; readonly path: string }
    | { readonly kind: 'bound'; readonly name: string; readonly writes: readonly string[] }
  )[];
}
