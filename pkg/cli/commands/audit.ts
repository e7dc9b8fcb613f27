import * as z from 'zod/mini';
import { acceptChanges } from '../../../src/core/app/changes/decisions';
import { runAudit } from '../../../src/core/app/changes/run-audit';
import { SignoffError } from '../../../src/core/base/errors';
import { isWithin, normalizeVaultPath } from '../../../src/core/base/paths';
import { MINUTE } from '../../../src/core/base/time-units';
import { GRACE_MS } from '../../../src/core/history/sets/change-sets';
import { defineCommand } from '../program/define-command';
import type { Invocation } from '../program/invocation';
import { counted, declined, EXIT, type Reply } from '../program/output';

type Findings = Awaited<ReturnType<typeof runAudit.run>>['findings'];

export const auditCommand = defineCommand({
  usage: 'audit',
  description: 'find what changed that nobody logged',
  subcommands: [
    defineCommand({
      usage: 'check',
      description:
        'record the vault, and list the changes that broke a rule; exits with 1 on a breach (the default)',
      isDefault: true,
      run: check,
    }),
    defineCommand({
      usage: 'accept [paths...]',
      description: 'keep the changes that it found in these files or folders, or all (the person only)',
      input: z.object({ paths: z.array(z.string()) }),
      run: (call, { paths }) => accept(call, paths),
    }),
  ],
});

async function check(call: Invocation): Promise<Reply> {
  const json = await call.perform(runAudit, {});
  const { baseline, findings, waiting, changes, unreadable } = json;
  const breaches = findings.filter(({ severity }) => severity === 'warning').length;
  const files = counted(baseline.files, 'protected file');
  return {
    json,
    lines: () => [
      ...linesOf(findings),
      ...unreadable.map(({ path, message }) => `Not checked: ${path}: ${message}`),
      baseline.first ? `Took the first snapshot, with ${files}.` : `Checked ${files}.`,
      ...changes.map(
        ({ id, warnings }) => `${warnings.join('. ')}. See signoff diff ${id}, then undo or keep it.`,
      ),
      ...(waiting.length > 0
        ? [
            `${counted(waiting.length, 'change')} may be your own on another device, whose log has yet to sync. Check again in ${GRACE_MS / MINUTE} minutes.`,
          ]
        : []),
      breaches > 0
        ? `${counted(breaches, 'warning')}. To keep a change: signoff audit accept PATH`
        : unreadable.length > 0
          ? 'The audit is incomplete.'
          : changes.length > 0
            ? 'No rule was broken, but those changes need the person.'
            : 'No breach.',
    ],
    exitCode: breaches + unreadable.length > 0 ? EXIT.checkFailed : EXIT.done,
  };
}

async function accept(call: Invocation, paths: string[]): Promise<Reply> {
  // For an agent this call throws a refusal, which the operation also logs.
  if (!call.mayBePerson) await call.perform(acceptChanges, { changes: [] });
  const { findings, waiting } = await call.perform(runAudit, {});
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
  if (
    !(await call.confirm(linesOf(changes), changes.length > 1 ? 'Keep these changes?' : 'Keep this change?'))
  )
    return declined({ accepted: [] }, 'Nothing was accepted.');
  const json = await call.performAsPerson(acceptChanges, { changes });
  return { json, lines: () => [`Accepted the changes to ${counted(json.accepted.length, 'file')}.`] };
}

function linesOf(findings: Findings): string[] {
  return findings.map(
    ({ severity, rule, path, message }) => `${severity.padEnd(7)}  ${rule}  ${path}: ${message}`,
  );
}
