import { hotMemoryFull } from '../../assistant/memory/hot-memory-full';
import type { HealthRules } from '../../health/rule';
import { protectedChange, unloggedWrite } from '../../health/rules/audit';
import { blindSchedule } from '../../health/rules/blind-schedule';
import { brokenHeadingLink } from '../../health/rules/broken-heading-link';
import { brokenLink } from '../../health/rules/broken-link';
import { brokenRoute } from '../../health/rules/broken-route';
import { canonicalTooLong } from '../../health/rules/canonical-too-long';
import { duplicateNote } from '../../health/rules/duplicate-note';
import { duplicateOwner } from '../../health/rules/duplicate-owner';
import { emptyNote } from '../../health/rules/empty-note';
import { indexOnly } from '../../health/rules/index-only';
import { instructionsAtRisk } from '../../health/rules/instructions-at-risk';
import { invalidRecord } from '../../health/rules/invalid-record';
import { lineNumbers } from '../../health/rules/line-numbers';
import { missingSource } from '../../health/rules/missing-source';
import { notInIndex } from '../../health/rules/not-in-index';
import { orphan } from '../../health/rules/orphan';
import { secret } from '../../health/rules/secret';
import { stale } from '../../health/rules/stale';
import { staleInstruction } from '../../health/rules/stale-instruction';
import { startupTooLong } from '../../health/rules/startup-too-long';
import { strayFile } from '../../health/rules/stray-file';
import { syncConflict } from '../../health/rules/sync-conflict';
import { unboundedSchedule } from '../../health/rules/unbounded-schedule';
import { unreadableFile } from '../../health/rules/unreadable-file';

/** Every health rule, by its public name. A name in `RULE_NAMES` that is missing here does not compile. */
export const HEALTH_RULES: HealthRules = {
  'broken-route': brokenRoute,
  'invalid-record': invalidRecord,
  secret,
  'protected-change': protectedChange,
  'unlogged-write': unloggedWrite,
  'sync-conflict': syncConflict,
  'duplicate-owner': duplicateOwner,
  'blind-schedule': blindSchedule,
  'stale-instruction': staleInstruction,
  'instructions-at-risk': instructionsAtRisk,
  'startup-too-long': startupTooLong,
  'canonical-too-long': canonicalTooLong,
  'hot-memory-full': hotMemoryFull,
  'unreadable-file': unreadableFile,
  'line-numbers': lineNumbers,
  'broken-link': brokenLink,
  'broken-heading-link': brokenHeadingLink,
  'missing-source': missingSource,
  stale,
  'unbounded-schedule': unboundedSchedule,
  'stray-file': strayFile,
  'duplicate-note': duplicateNote,
  'empty-note': emptyNote,
  'not-in-index': notInIndex,
  orphan,
  'index-only': indexOnly,
};
