import * as z from 'zod/mini';
import { lazy } from '../../base/lazy';
import { today } from '../../vault/config/daily-notes';
import { canonicalPath } from '../../vault/config/rights';
import type { Context } from '../../vault/context';
import { defineOperation } from '../../vault/operation';
import { factsIn, readFactTables } from './fact-table';
import {
  areChecksDue,
  checkHere,
  latestOf,
  loadChecks,
  saveChecks,
  type OutsideCheck,
} from './outside-checks';
import { outsidePathsIn } from './sources';
import { readVerification } from './verification';

/** This machine's checks of the sources outside the vault, if its note does not say the same already. */
async function dueChecks(context: Context): Promise<OutsideCheck[] | undefined> {
  const { outside, files, control } = context;
  if (!outside || control.problem) return undefined;
  const day = today(context);
  const verifiedOn = new Map<string, string | undefined>();
  for (const { cell } of factsIn(readFactTables((await files.read(canonicalPath(control))) ?? ''))) {
    const verified = lazy(() => readVerification(cell('verified'), day));
    for (const path of outsidePathsIn(context, cell('source'))) {
      const { day: on = '' } = verified();
      verifiedOn.set(path, latestOf([verifiedOn.get(path), on && on <= day ? on : undefined]));
    }
  }
  if (verifiedOn.size === 0) return undefined;

  const stored = await loadChecks(context);
  // A row may be gone only while a sync is under way, so what is known of its source is kept.
  const checks = stored.own.filter(({ path }) => !verifiedOn.has(path));
  for (const [path, verified] of verifiedOn) {
    const check = await checkHere(context, stored, path);
    if (check) checks.push({ ...check, verified });
  }
  return areChecksDue(context, stored, checks) ? checks : undefined;
}

/** Tells the other devices, and the next check, what this machine finds of the sources outside the vault. */
export async function recordChecks(context: Context): Promise<void> {
  const checks = await dueChecks(context);
  if (checks) await saveChecks(context, checks);
}

export const hasChecksToRecord = defineOperation({
  name: 'source.preview',
  access: 'read',
  input: z.object({}),
  run: async (context) => (await dueChecks(context)) !== undefined,
});

export const checkSources = defineOperation({
  name: 'source.check',
  access: 'report',
  input: z.object({}),
  run: recordChecks,
});
