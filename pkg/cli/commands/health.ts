import * as z from 'zod/mini';
import { writeHealthReport } from '../../../src/core/app/health/health-report';
import { showHealth } from '../../../src/core/app/health/show-health';
import { perform } from '../../../src/core/app/perform';
import {
  RULE_NAMES,
  SEVERITIES,
  type HealthFinding,
  type RuleName,
  type Severity,
} from '../../../src/core/health/finding';
import { showLinks } from '../../../src/core/health/links/show-links';
import type { LinkCounts } from '../../../src/core/markdown/note-index';
import type { Session } from '../../../src/core/vault/context';
import { withOneListing } from '../../node/node-ports';
import { defineCommand, runOption } from '../program/define-command';
import type { Invocation } from '../program/invocation';
import { counted, EXIT, type Reply } from '../program/output';
import { routineReply } from './replies';

export const healthCommand = defineCommand({
  usage: 'health',
  description: 'stale and orphaned notes, broken links and routes, damaged records',
  input: z.extend(showHealth.input, {
    ...writeHealthReport.input.shape,
    failOn: z.optional(z.enum(SEVERITIES)),
    report: z.optional(z.boolean()),
  }),
  options: {
    rule: `<rule> list all findings of one rule: ${RULE_NAMES.join(', ')}`,
    failOn: { help: '<severity> exit with 1 at a finding this severe', choices: true },
    report: {
      help: 'write a dated report note, with the change since the last one',
      conflicts: ['rule', 'failOn'],
    },
    run: runOption('with --report: the run that this is part of'),
  },
  run: async (call, { rule, failOn, report, run }) =>
    report ? reportReply(call, run) : healthReply(readingSession(call), rule, failOn),
});

export const linksCommand = defineCommand({
  usage: 'links [note]',
  description: 'what each note links to, as Obsidian resolves it',
  input: showLinks.input,
  run: async (call, { note }) => linksReply(readingSession(call), note),
});

function readingSession(call: Invocation): Session {
  return withOneListing(call.session(call.agent), call.vault, call.terminal.env);
}

/** Enough to see what a rule finds. `--rule` and `--json` list everything. */
const SHOWN_PER_RULE = 10;

async function healthReply(session: Session, rule?: RuleName, failOn?: Severity): Promise<Reply> {
  const json = await perform(session, showHealth, { rule });
  const { notes, findings, dismissed } = json;
  const fails =
    failOn && findings.some(({ severity }) => SEVERITIES.indexOf(severity) >= SEVERITIES.indexOf(failOn));
  const total = `${counted(findings.length, 'finding')} in ${counted(notes, 'note')}`;
  return {
    json,
    lines: () => [
      ...RULE_NAMES.flatMap((name) => ruleLines(name, findings, rule ? Infinity : SHOWN_PER_RULE)),
      dismissed > 0 ? `${total}; ${dismissed} more snoozed or ignored.` : `${total}.`,
    ],
    exitCode: fails ? EXIT.checkFailed : EXIT.done,
  };
}

async function linksReply(session: Session, note: string | undefined): Promise<Reply> {
  const json = await perform(session, showLinks, { note });
  const lines = () =>
    Object.entries(json.resolved).flatMap(([path, resolved]) => {
      const links = [...linkLines(resolved, ''), ...linkLines(json.unresolved[path] ?? {}, ' (unresolved)')];
      return links.length > 0 || note ? [path, ...links] : [];
    });
  return { json, lines };
}

function ruleLines(rule: RuleName, all: readonly Omit<HealthFinding, 'fixes'>[], limit: number): string[] {
  const findings = all.filter((finding) => finding.rule === rule);
  if (findings.length === 0) return [];
  return [
    `${rule} (${findings.length})`,
    ...findings
      .slice(0, limit)
      .map(({ severity, path, message }) => `  ${severity.padEnd(7)}  ${path}: ${message}`),
    ...(findings.length > limit
      ? [`  and ${findings.length - limit} more: signoff health --rule ${rule}`]
      : []),
    '',
  ];
}

function linkLines(links: LinkCounts, remark: string): string[] {
  return Object.entries(links).map(
    ([target, count]) => `  → ${target}${count > 1 ? ` ×${count}` : ''}${remark}`,
  );
}

async function reportReply(call: Invocation, run: string | undefined): Promise<Reply> {
  const json = await call.perform(writeHealthReport, { run });
  const { message, counts, changes } = json;
  const rows = Object.keys(changes ?? counts).map((rule) => {
    const change = changes?.[rule];
    return `  ${rule}: ${counts[rule] ?? 0}${change ? ` (${change > 0 ? '+' : ''}${change})` : ''}`;
  });
  return routineReply(json, message, ...rows);
}
