import type { GateStatus } from '../../vault/config/policy';

export type ReasonKind =
  | 'source-missing'
  | 'source-changed'
  | 'fact-old'
  | 'fact-undated'
  | 'handoff-waiting'
  | 'handoff-untriaged'
  | 'canonical-missing'
  | 'canonical-unreadable';

/** Why a domain is not `OK`. */
export interface Reason {
  readonly kind: ReasonKind;
  readonly status: Exclude<GateStatus, 'OK'>;
  readonly message: string;
  /** Its cause: the changed source, the handoff's note, or else the canonical note. */
  readonly path: string;
  /** Those of the fact that it is about. */
  readonly key?: string;
  readonly value?: string;
  readonly handoff?: string;
}

/** The fact whose verification would settle this reason. None brings a missing source back. */
export function keyToVerify({ kind, key }: Reason): string | undefined {
  return kind === 'source-missing' ? undefined : key;
}
