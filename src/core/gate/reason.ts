import type { GateStatus } from '../control/policy';

export type ReasonKind =
  | 'source-missing'
  | 'source-changed'
  | 'fact-old'
  | 'fact-undated'
  | 'handoff-waiting'
  | 'handoff-untriaged'
  | 'canonical-unreadable';

/** Why a domain is not `OK`. */
export interface Reason {
  readonly kind: ReasonKind;
  readonly status: Exclude<GateStatus, 'OK'>;
  readonly message: string;
  /** Its cause: the changed source, the handoff's note, or else the canonical note. */
  readonly path: string;
  readonly key?: string;
  readonly handoff?: string;
}
