import * as z from 'zod/mini';
import { SignoffError } from '../../base/errors';
import { isFolderPath } from '../../history/change';
import { rulesInForce } from '../../history/rules-in-force';
import { guardAt } from '../../history/sets/broken-rule';
import { openHistory } from '../../history/store/open-history';
import { loadAudit, oneForEachFile } from '../../monitoring/audit/findings';
import { loadSchedules } from '../../monitoring/schedules/load-schedules';
import { loadRunHistory } from '../../monitoring/schedules/runs/run-history';
import { checkRulesKnown } from '../../vault/config/find-route-map';
import type { Context } from '../../vault/context';
import { defineOperation } from '../../vault/operation';
import type { Unreadable } from '../../vault/unreadable';
import { concernLines } from './concern-lines';
import { recordVault } from './snapshot';

/** Takes a snapshot, and lists the changes that broke a rule or that a run did not log. */
export const runAudit = defineOperation({
  name: 'audit',
  access: 'report',
  isUnstoppable: true,
  input: z.object({}),
  run: async (context) => {
    const { control, clock, t } = context;
    checkRulesKnown(control);
    // A map that has been deleted is still in force until the person has reviewed that.
    const rules = control.mapPath ? [control] : await rulesInForce(context, await openHistory(context));
    if (!rules.some(({ mapPath }) => mapPath))
      throw new SignoffError(
        'invalid-input',
        () => 'Without a route map, nothing is protected. Run signoff init.',
      );
    const { isFirst, unreadable } = await recordVault(context);
    const { history, open, findings, isDismissed } = await loadAudit(context);
    const now = clock.now().getTime();
    const all = oneForEachFile(
      findings.filter((finding) => !isDismissed(finding)),
      now,
    );
    const shown = (areDue: boolean) =>
      all
        .filter(({ dueAt }) => dueAt <= now === areDue)
        .map(({ rule, severity, path, subject, message }) => ({ rule, severity, path, subject, message }));
    const files = [...history.files.keys()].filter(
      (path) => !isFolderPath(path) && guardAt(context, path),
    ).length;
    return {
      baseline: { first: isFirst, files },
      findings: shown(true),
      waiting: shown(false),
      changes: open.flatMap(({ set, files }) => {
        const warnings = concernLines(
          t,
          files.filter(({ dueAt }) => dueAt <= now),
        ).map(({ text }) => text);
        return warnings.length > 0 ? { id: set.id, warnings } : [];
      }),
      unreadable: [...unreadable, ...(await unreadableRuns(context))],
    };
  },
});

/** What those runs changed is missing from the findings. */
async function unreadableRuns(context: Context): Promise<Unreadable[]> {
  const { schedules, unreadable } = await loadSchedules(context);
  const notes = [...unreadable];
  for (const schedule of schedules) notes.push(...(await loadRunHistory(context, schedule)).unreadable);
  return [...new Map(notes.map(({ path, cause }) => [path, { path, message: cause(context.t) }])).values()];
}
