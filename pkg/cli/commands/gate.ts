import * as z from 'zod/mini';
import { checkSources, hasChecksToRecord } from '../../../src/core/review/facts/record-checks';
import { showGate } from '../../../src/core/review/gate/gate';
import type { DomainRating } from '../../../src/core/review/gate/rate-domains';
import { defineCommand } from '../program/define-command';
import { counted, EXIT, shortTime } from '../program/output';

export const gateCommand = defineCommand({
  usage: 'gate [domains...]',
  description: 'how fresh the facts of each domain are; exits with 1 when a job would be held',
  input: z.extend(showGate.input, { risk: z._default(z.enum(['low', 'medium', 'high']), 'high') }),
  options: { risk: { help: "<level> the job's risk", choices: true } },
  async run(call, { domains = [], risk }) {
    // A read-only disk or a sandbox must not keep the answer back. It only stays unknown to the other devices.
    if (await call.perform(hasChecksToRecord, {}).catch(() => false))
      await call.perform(checkSources, {}).catch(() => undefined);
    const json = await call.perform(showGate, { domains, risk });
    const { holds, unknown } = json;
    const onAll =
      unknown.length === domains.length && json.domains.length > 0 ? ', so all domains count' : '';
    return {
      json,
      lines: () => [
        ...(unknown.length > 0
          ? [`The person has accepted nothing about ${unknown.join(', ')}${onAll}.`]
          : []),
        ...json.domains.flatMap(domainLines),
        ...(json.domains.length + unknown.length === 0 ? ['There are no facts yet.'] : []),
        holds
          ? `A ${risk}-risk job is held until the person settles these, or overrides the gate.`
          : `A ${risk}-risk job is not held.`,
      ],
      exitCode: holds ? EXIT.checkFailed : EXIT.done,
    };
  },
});

function domainLines({ domain, status, reasons, facts, unchecked, outside }: DomainRating): string[] {
  const remark = unchecked.length > 0 ? `, ${unchecked.length} with an unchecked source` : '';
  return [
    `${status.padEnd(9)}  ${domain} (${counted(facts, 'fact')}${remark})`,
    ...reasons.map(({ message, handoff }) => `  - ${message}${handoff ? ` (${handoff})` : ''}`),
    ...outside.map(
      ({ path, machine, state, checkedAt }) =>
        `  ${path}: ${state} on ${machine}, checked ${shortTime(checkedAt)}`,
    ),
  ];
}
