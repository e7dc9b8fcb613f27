import type { Finding, RuleName } from './finding';
import { movedHome } from './moved-home';
import { brokenLink } from './rules/broken-link';
import { brokenRoute } from './rules/broken-route';
import { canonicalTooLong } from './rules/canonical-too-long';
import { indexOnly } from './rules/index-only';
import { instructionsAtRisk } from './rules/instructions-at-risk';
import { invalidRecord } from './rules/invalid-record';
import { orphan } from './rules/orphan';
import { secret } from './rules/secret';
import { stale } from './rules/stale';
import { staleInstruction } from './rules/stale-instruction';
import { startupTooLong } from './rules/startup-too-long';
import { strayFile } from './rules/stray-file';
import { syncConflict } from './rules/sync-conflict';
import { unreadableFile } from './rules/unreadable-file';
import type { KnownNote, VaultState } from './vault-state';

/** The rules that look at the vault as a whole. Those that are in neither table are among `watchedFindings`. */
export const VAULT_RULES: Partial<Record<RuleName, (state: VaultState) => Finding[]>> = {
  'broken-route': (state) => [...brokenRoute(state), ...movedHome(state)],
  'invalid-record': invalidRecord,
  secret,
  'sync-conflict': syncConflict,
  'stale-instruction': staleInstruction,
  'instructions-at-risk': instructionsAtRisk,
  'startup-too-long': startupTooLong,
  'canonical-too-long': canonicalTooLong,
  'stray-file': strayFile,
};

/** The rules that judge notes one by one, and so can be run on a few. */
export const NOTE_RULES: Partial<
  Record<RuleName, (state: VaultState, notes: readonly KnownNote[]) => Finding[]>
> = {
  'unreadable-file': unreadableFile,
  'broken-link': brokenLink,
  stale,
  orphan,
  'index-only': indexOnly,
};
