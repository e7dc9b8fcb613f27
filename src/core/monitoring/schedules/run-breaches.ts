import * as z from 'zod/mini';
import { defineOperation } from '../../vault/operation';
import { auditFindings, withoutDismissed } from '../audit/findings';

/** The audit's warnings about a run that has just ended, one for each file. Their grace is not waited for. */
export const listRunBreaches = defineOperation({
  name: 'run.breaches',
  access: 'read',
  input: z.object({ startedAt: z.number(), unlogged: z.array(z.string()) }),
  run: async (context, { startedAt, unlogged }) => {
    const warnings = await withoutDismissed(context, await auditFindings(context, { onlyWarnings: true }));
    return warnings
      .filter(
        ({ rule, path, at }) => unlogged.includes(path) || (rule === 'protected-change' && at > startedAt),
      )
      .filter(({ path }, at, all) => at === all.findIndex((each) => each.path === path));
  },
});
