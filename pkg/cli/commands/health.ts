import * as z from 'zod/mini';
import { writeHealthReport } from '../../../src/core/app/health/health-report';
import { lookAt } from '../../../src/core/app/health/new-findings';
import { showHealth, type ListedFinding } from '../../../src/core/app/health/show-health';
import { perform } from '../../../src/core/app/perform';
import { RULE_NAMES, SEVERITIES, type RuleName, type Severity } from '../../../src/core/health/finding';
import { showLinks } from '../../../src/core/health/links/show-links';
import type { LinkCounts } from '../../../src/core/markdown/note-index';
import type { Session } from '../../../src/core/vault/context';
import { readLastLook, saveLastLook } from '../../node/last-look';
import { withOneListing } from '../../node/node-ports';
import { defineCommand, runOption } from '../program/define-command';
import type { Invocation } from '../program/invocation';
import { EXIT, type Reply } from '../program/output';
import { healthLines } from './health-lines';
import { routineReply } from './replies';

export const healthCommand = defineCommand({
  usage: 'health',
  description: 'stale and orphaned notes, broken links and routes, damaged records',
  input: z.object({
    rule: showHealth.input.shape.rule,
    all: z.optional(z.boolean()),
    ...writeHealthReport.input.shape,
    failOn: z.optional(z.enum(SEVERITIES)),
    report: z.optional(z.boolean()),
  }),
  options: {
    rule: `<rule> list all findings of one rule: ${RULE_NAMES.join(', ')}`,
    all: 'list every finding, the minor ones too',
    failOn: { help: '<severity> exit with 1 at a finding this severe', choices: true },
    report: {
      help: 'write a dated report note, with the change since the last one',
      conflicts: ['rule', 'all', 'failOn'],
    },
    run: runOption('with --report: the run that this is part of'),
  },
  run: async (call, { report, run, ...choices }) =>
    report ? reportReply(call, run) : healthReply(call, choices),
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

async function healthReply(
  call: Invocation,
  { rule, failOn, all }: { rule?: RuleName; failOn?: Severity; all?: boolean },
): Promise<Reply> {
  const { vault, terminal } = call;
  const session = readingSession(call);
  const now = session.clock.now().getTime();
  const json = await perform(session, showHealth, { rule, lastLook: readLastLook(vault, terminal.env) });
  // What an agent or a script has read is still new to the person.
  if (call.mayBePerson && !rule && !call.options.json)
    saveLastLook(vault, terminal.env, lookAt(json.findings, now));
  const fails = ({ severity }: ListedFinding) =>
    failOn !== undefined && SEVERITIES.indexOf(severity) >= SEVERITIES.indexOf(failOn);
  const isFull = all === true || rule !== undefined;
  return {
    json,
    lines: () =>
      healthLines(json, { isFull, isShown: (finding) => isFull || !finding.minor || fails(finding) }),
    exitCode: json.findings.some(fails) ? EXIT.checkFailed : EXIT.done,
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
