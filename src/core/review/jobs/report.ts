import type * as z from 'zod/mini';
import { SignoffError } from '../../base/errors';
import { toComposed } from '../../base/text/normalize';
import { checkOrThrow } from '../../base/validation';
import { submittedFields, type submission } from '../../records/submit';
import { reportReader, reportSchema, type JobReport } from './contract';

const NOTHING = /^(?:none|n\/?a|nil|-*|无|無|没有|không(?: có)?)[.。]?$/i;

/** A report needs more than "done". */
export function readReport(sent: z.output<typeof submission>): JobReport {
  const report = checkOrThrow(reportSchema, submittedFields(sent, reportReader));
  const saysSomething = (text: string) => !NOTHING.test(toComposed(text.trim()));
  if (![...(report.checks ?? []), report.noChecksReason ?? ''].some(saysSomething))
    throw new SignoffError('invalid-input', (t) => t.jobs.reportNeedsChecks);
  return { ...report, changedFiles: report.changedFiles?.filter(saysSomething) };
}
