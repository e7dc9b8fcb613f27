import * as z from 'zod/mini';
import type { Phrase } from '../../locales/catalogue';
import { SignoffError } from '../base/errors';
import { jsonHash } from '../base/hash';
import { filledText } from '../base/validation';
import { getRecord } from '../records/load-records';
import { checkMapEditable } from '../vault/config/find-route-map';
import { RISKS } from '../vault/config/policy';
import type { Context } from '../vault/context';
import { defineOperation } from '../vault/operation';
import { commitText, editLogged } from '../writes/commit';
import { withPolicy } from '../writes/config/map-edits';
import { planAllowance } from './proposals/allowance';

/* The changes to the rules that the review dialog offers, so that the person is asked less. */

/** "Always allow this here". `shown` is the allowance that the person saw. */
export const allowHere = defineOperation({
  name: 'proposal.allow',
  access: 'decide',
  input: z.object({ id: filledText, shown: z.unknown() }),
  run: async (context, { id, shown }) => {
    checkMapEditable(context.control.problem);
    const plan = await planAllowance(context, await getRecord(context, id, 'proposal'));
    if (!plan || jsonHash(plan.allowance) !== jsonHash(shown))
      throw new SignoffError('conflict', (t) => t.records.changedSinceShown(id));
    const { route, writes } = plan.allowance;
    const group = context.ids.next();
    for (const edit of plan.edits) {
      const isMap = edit.path === context.control.mapPath;
      const summary: Phrase = (t) =>
        isMap && route
          ? t.overview.routes.saved(route.name, route.path, route.write)
          : t.proposals.allow.writes(writes?.agent ?? '', writes?.entry ?? '');
      await commitText(context, edit, { action: 'route.repoint', summary, group });
    }
  },
});

export const rateAction = defineOperation({
  name: 'job.rate-action',
  access: 'decide',
  input: z.object({ action: filledText, risk: z.enum(RISKS) }),
  run: (context, { action, risk }) => setPolicy(context, ['actions', action], risk),
});

export const allowMediumRisk = defineOperation({
  name: 'job.allow-medium',
  access: 'decide',
  input: z.object({}),
  run: (context) => setPolicy(context, ['approval', 'medium'], 'auto'),
});

async function setPolicy(context: Context, keys: string[], value: string): Promise<void> {
  const { mapPath, problem } = context.control;
  checkMapEditable(problem);
  if (!mapPath) throw new SignoffError('not-found', (t) => t.dialogs.routes.none);
  const summary: Phrase = (t) => t.jobs.settingSaved(['policy', ...keys].join('.'), value);
  await editLogged(context, mapPath, (text) => withPolicy(text, keys, value), { action: 'edit', summary });
}
