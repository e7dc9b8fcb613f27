import * as z from 'zod/mini';
import { SignoffError } from '../../base/errors';
import type { Context } from '../../vault/context';
import { defineOperation } from '../../vault/operation';
import { countFiles } from './baseline';
import { checkAudit, loadAudit, saveAudit, type CheckOptions } from './check';
import { auditFindings, unreadableRuns, withoutDismissed } from './findings';

/** Updates this device's baseline from the disk, and records the changes that it cannot explain. */
export async function compareWithDisk(context: Context, hashes: CheckOptions['hashes']) {
  const audit = await loadAudit(context);
  const { baseline } = audit;
  const isFirst = baseline.takenAt === undefined;
  const unreadable = await checkAudit(context, audit, { hashes });
  await saveAudit(context, audit);
  return baseline.takenAt === undefined
    ? undefined
    : { baseline: { first: isFirst, files: countFiles(baseline) }, unreadable };
}

export function auditOperation(hashDisk: () => ReadonlyMap<string, string>) {
  return defineOperation({
    name: 'audit',
    access: 'report',
    input: z.object({}),
    run: async (context) => {
      const compared = await compareWithDisk(context, hashDisk());
      if (!compared)
        throw new SignoffError(
          'invalid-input',
          () => 'Without a route map, nothing is protected. Run signoff init.',
        );
      const all = await withoutDismissed(context, await auditFindings(context));
      const now = context.clock.now().getTime();
      const shown = (areDue: boolean) =>
        all
          .filter(({ dueAt }) => dueAt <= now === areDue)
          .map(({ rule, severity, path, subject, message }) => ({ rule, severity, path, subject, message }));
      const unreadable = [...compared.unreadable, ...(await unreadableRuns(context))];
      return { baseline: compared.baseline, findings: shown(true), waiting: shown(false), unreadable };
    },
  });
}
