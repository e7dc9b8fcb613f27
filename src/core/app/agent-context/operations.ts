import * as z from 'zod/mini';
import { filledText } from '../../base/validation';
import { getRecord, loadRecords } from '../../records/load-records';
import { freshnessAmong, settledStatuses } from '../../review/gate/rate-domains';
import { domainsToJudge } from '../../review/jobs/gate-hold';
import { withholdExcluded } from '../../vault/config/withhold';
import { defineOperation } from '../../vault/operation';
import { fitToBudget, type ContextSection } from './budget';
import { noteSections } from './note-sections';
import { jobSection, openJobsSection, outcomesSection, unreadableSection } from './record-sections';
import { callerSection, gateSection, routesSection } from './rule-sections';

export const DEFAULT_BUDGET = 8000;
const LEAST_BUDGET = 500;

/** What an agent reads before it starts work. It is written for a model, so it is always in English. */
export const showContext = defineOperation({
  name: 'context',
  access: 'read',
  isVerbatim: true,
  input: z.object({
    job: z.optional(filledText),
    /** In characters. */
    budget: z._default(z.int().check(z.minimum(LEAST_BUDGET)), DEFAULT_BUDGET),
  }),
  run: async (context, { job, budget }) => {
    // Accepted handoffs are always parsed: an edit reopens one however old it is, and only its hash shows the edit.
    const settled = (await settledStatuses(context)).filter((status) => status !== 'accepted');
    const omitOld = ['done', 'cancelled', 'applied', 'rejected', ...settled];
    const recent = await loadRecords(context, { omitOld });
    const { records } = recent;
    const jobs = records.map((record) => domainsToJudge(record, context)).filter((own) => own !== undefined);
    const { domains } = await freshnessAmong(context, recent, jobs);
    const withheld = (section: ContextSection) =>
      context.withholds ? withholdExcluded(context.control, section) : section;
    const sections = [
      callerSection(context),
      ...(job ? [withheld(jobSection(await getRecord(context, job, 'job'), context))] : []),
      routesSection(context),
      ...[
        openJobsSection(records, domains, context),
        outcomesSection(records, context),
        unreadableSection(recent.problems, context),
        gateSection(domains),
      ].map(withheld),
      ...(await noteSections(context)),
    ];
    const filled = sections.filter(({ lines }) => lines.some((line) => line !== ''));
    return { agent: context.caller, budget, ...fitToBudget(filled, budget) };
  },
});
