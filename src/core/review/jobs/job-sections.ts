import { en } from '../../../locales/en';
import type { PayloadPart } from '../../records/record';
import { factLines, listSection, quotedSection } from '../../records/sections';
import { actorOf, jobOf } from './contract';

export function renderJobPart({ name, value }: PayloadPart): string[] {
  const { contract, plan, report } = jobOf({ [name]: value });
  if (plan) {
    return [
      ...listSection('## Plan', plan.plan, true),
      ...factLines({ 'Recommended executor': plan.recommendedExecutor }),
      ...listSection('### Risks', plan.riskNotes),
      ...listSection('### Acceptance', plan.acceptance),
    ];
  }
  if (report) {
    return [
      ...quotedSection('Report', report.summary),
      ...listSection('### Changed files', report.changedFiles),
      ...listSection('### Warning: written, but not reported', report.mismatch?.unreported),
      ...listSection('### Warning: reported, but no write is logged', report.mismatch?.unwritten),
      ...listSection('### Checks', report.checks),
      ...factLines({ 'No checks, because': report.noChecksReason }),
      ...listSection('### Remaining risks', report.risks),
    ];
  }
  return [
    ...quotedSection('Intent', contract.intent),
    ...factLines({
      'Asked by': actorOf(contract),
      Actions: contract.allowedActions?.map(en.dialogs.newJob.action).join(', '),
      'Declared risk': contract.riskLevel,
      Workspace: contract.workspace,
      Domains: contract.domains?.join(', '),
    }),
  ];
}
