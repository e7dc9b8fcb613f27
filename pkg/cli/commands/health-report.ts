import { writeHealthReport } from '../../../src/core/assistant/routines/health-report';
import { Invocation, type GlobalOptions } from '../invocation';
import type { Reply } from '../output';
import { routineReply } from '../routine-reply';

export async function reportReply(options: GlobalOptions, run: string | undefined): Promise<Reply> {
  const json = await new Invocation(options).perform(writeHealthReport, { run });
  const { message, counts, changes } = json;
  const rows = Object.keys(changes ?? counts).map((rule) => {
    const change = changes?.[rule];
    return `  ${rule}: ${counts[rule] ?? 0}${change ? ` (${change > 0 ? '+' : ''}${change})` : ''}`;
  });
  return routineReply(json, message, ...rows);
}
