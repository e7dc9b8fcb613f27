import { writeHealthReport } from '../../../src/core/app/health/health-report';
import type { Invocation } from '../invocation';
import type { Reply } from '../output';
import { routineReply } from '../routine-reply';

export async function reportReply(call: Invocation, run: string | undefined): Promise<Reply> {
  const json = await call.perform(writeHealthReport, { run });
  const { message, counts, changes } = json;
  const rows = Object.keys(changes ?? counts).map((rule) => {
    const change = changes?.[rule];
    return `  ${rule}: ${counts[rule] ?? 0}${change ? ` (${change > 0 ? '+' : ''}${change})` : ''}`;
  });
  return routineReply(json, message, ...rows);
}
