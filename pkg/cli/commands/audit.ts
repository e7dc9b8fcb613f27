import * as z from 'zod/mini';
import { SignoffError } from '../../../src/core/base/errors';
import { isWithin, normalizeVaultPath } from '../../../src/core/base/paths';
import { MINUTE } from '../../../src/core/base/time-units';
import { acceptChanges } from '../../../src/core/monitoring/audit/accept';
import { GRACE_MS } from '../../../src/core/monitoring/audit/receipts';
import { auditOperation } from '../../../src/core/monitoring/audit/run-audit';
import { hashVault } from '../../node/disk-hashes';
import { defineCommand } from '../program/define-command';
import type { Invocation } from '../program/invocation';
import { counted, declined, EXIT, type Reply } from '../program/output';

const audit = (call: Invocation) =>
  call.perform(
    auditOperation(() => hashVault(call.vault, call.terminal.env, call.progress.show)),
    {},
  );

type Findings = Awaited<ReturnType<typeof audit>>['findings'];

export const auditCommand = defineCommand({
  usage: 'audit',
  description: 'find what changed that nobody logged',
  subcommands: [
    defineCommand({
      usage: 'check',
      description:
        'compare the disk with the baseline, or take the first; exits with 1 on a breach (the default)',
      isDefault: true,
      run: check,
    }),
    defineCommand({
      usage: 'accept [paths...]',
      description: 'say that the changes to these files or folders, or all, were yours (the person only)',
      input: z.object({ paths: z.array(z.string()) }),
      run: (call, { paths }) => accept(call, paths),
    }),
  ],
});

async function check(call: Invocation): Promise<Reply> {
  const json = await audit(call);
  const { baseline, findings, waiting, unreadable } = json;
  const breaches = findings.filter(({ severity }) => severity === 'warning').length;
  const files = counted(baseline.files, 'protected file');
  return {
    json,
    lines: () => [
      ...linesOf(findings),
      ...unreadable.map(({ path, message }) => `Not checked: ${path}: ${message}`),
      baseline.first ? `Took this device's first baseline, of ${files}.` : `Checked ${files}.`,
      ...(waiting.length > 0
        ? [
            `${counted(waiting.length, 'change')} may yet get a receipt from Obsidian. Check again in ${GRACE_MS / MINUTE} minutes.`,
          ]
        : []),
      breaches > 0
        ? `${counted(breaches, 'warning')}. For a change that was yours: signoff audit accept PATH`
        : unreadable.length > 0
          ? 'The audit is incomplete.'
          : 'No breach.',
    ],
    exitCode: breaches + unreadable.length > 0 ? EXIT.checkFailed : EXIT.done,
  };
}

async function accept(call: Invocation, paths: string[]): Promise<Reply> {
  // For an agent this call throws a refusal, which the operation also logs.
  if (!call.mayBePerson) await call.perform(acceptChanges, { changes: [] });
  const { findings, waiting } = await audit(call);
  const all = [...findings, ...waiting];
  const chosen = paths.flatMap((asked) => {
    const named = all.filter(
      ({ path }) => isWithin(path, normalizeVaultPath(asked)) || path === `${normalizeVaultPath(asked)}.md`,
    );
    if (named.length > 0) return named;
    throw new SignoffError(
      'not-found',
      () => `The audit has found no change to ${asked}. See signoff audit.`,
    );
  });
  const changes = paths.length > 0 ? [...new Set(chosen)] : all;
  if (changes.length === 0) return { json: { accepted: [] }, lines: () => ['There is nothing to accept.'] };
  if (!(await call.confirm(linesOf(changes), changes.length > 1 ? 'Were these you?' : 'Was that you?')))
    return declined({ accepted: [] }, 'Nothing was accepted.');
  const json = await call.performAsPerson(acceptChanges, { changes });
  return { json, lines: () => [`Accepted the changes to ${counted(json.accepted.length, 'file')}.`] };
}

function linesOf(findings: Findings): string[] {
  return findings.map(
    ({ severity, rule, path, message }) => `${severity.padEnd(7)}  ${rule}  ${path}: ${message}`,
  );
}
