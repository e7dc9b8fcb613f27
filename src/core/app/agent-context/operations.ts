import * as z from 'zod/mini';
import { filledText } from '../../base/validation';
import { getRecord } from '../../records/load-records';
import { freshnessAmong } from '../../review/gate/rate-domains';
import { jobOf } from '../../review/jobs/contract';
import { domainsToJudge } from '../../review/jobs/gate-hold';
import { withholdExcluded } from '../../vault/config/withhold';
import type { Context } from '../../vault/context';
import { defineOperation } from '../../vault/operation';
import { fitToBudget, type ContextSection } from './budget';
import { factSection } from './fact-section';
import { noteSections } from './note-sections';
import { loadRecent } from './recent-records';
import { jobSection, openJobsSection, outcomesSection, unreadableSection } from './record-sections';
import { callerSection, gateSection, routesSection } from './rule-sections';
import { undoneSection } from './undone-section';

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
  run: async (context, { job, budget }) => ({
    agent: context.caller,
    budget,
    ...fitToBudget(await sectionsFor(context, { job }), budget),
  }),
});

/** The context as a hook gives it, unasked. */
export const contextAtStart = defineOperation({
  name: 'context.start',
  access: 'read',
  isVerbatim: true,
  input: z.object({
    /** Whether the client has loaded the vault's instructions itself. */
    hasInstructions: z.boolean(),
    /** What `settledFiles` gave, not long ago. */
    settled: z.custom<ReadonlySet<string>>(),
  }),
  run: async (context, input) =>
    fitToBudget(await sectionsFor(context, { ...input, isUnasked: true }), DEFAULT_BUDGET).text,
});

interface Request {
  readonly job?: string;
  readonly isUnasked?: boolean;
  readonly hasInstructions?: boolean;
  readonly settled?: ReadonlySet<string>;
}

async function sectionsFor(context: Context, request: Request): Promise<ContextSection[]> {
  const recent = await loadRecent(context, request.settled);
  const { records } = recent;
  const jobs = records.map((record) => domainsToJudge(record, context)).filter((own) => own !== undefined);
  const { domains, facts } = await freshnessAmong(context, recent, jobs);
  const named = request.job ? await getRecord(context, request.job, 'job') : undefined;
  const held = records.filter((record) => record.type.holderOf?.(record) === context.caller);
  const wanted = (named ? [named] : held).flatMap(({ payload }) => jobOf(payload).contract.domains ?? []);
  const withheld = (section: ContextSection) =>
    context.withholds ? withholdExcluded(context.control, section) : section;
  return [
    callerSection(context, request.isUnasked),
    ...(named ? [withheld(jobSection(named, context))] : []),
    routesSection(context),
    ...[
      openJobsSection(records, domains, context),
      await undoneSection(context),
      outcomesSection(records, context),
      unreadableSection(recent.problems, context),
      ...(await factSection(context, facts, records, wanted)),
      gateSection(domains),
    ].map(withheld),
    ...(await noteSections(context, request.hasInstructions)),
  ].filter(({ lines }) => lines.some((line) => line !== ''));
}
