import type { Phrase } from '../../locales/catalogue';
import { addsRunnableCode } from '../markdown/changes/runnable-code';
import type { Rights } from '../vault/config/rights';
import type { Context } from '../vault/context';
import { checkContent, checkForSecrets } from './check-content';
import type { Mode } from './request';

export interface Judged {
  readonly path: string;
  readonly mode: Mode;
  readonly before: string | null;
  readonly after: string;
  /** Whether the writer has shown that it knows the note as it is. */
  readonly hasBase: boolean;
}

/** Throws for a change that nobody may make, and gives the reason for one that needs the person. */
export function judgeChange({ control, t }: Context, rights: Rights, change: Judged): string | undefined {
  const { path, mode, before, after, hasBase } = change;
  checkForSecrets(path, before, after);
  checkContent(control, path, before, after);
  if (addsRunnableCode(path, before, after)) return t.rights.addsCode;
  return whyProposed(rights, { mode, exists: before !== null, hasBase })?.(t);
}

/** Why a change needs the person, or nothing when it may be written. The rights are not `none`. */
export function whyProposed(
  { write, reason }: Rights,
  change: { mode: Mode; exists: boolean; hasBase: boolean },
): Phrase | undefined {
  const { mode, exists, hasBase } = change;
  const isDirect =
    write === 'free' || (write !== 'propose' && !exists) || (write === 'append' && mode === 'append');
  if (!isDirect) return reason;
  return mode === 'replace' && exists && !hasBase ? (t) => t.rights.replaceWithoutBase : undefined;
}
