import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { undo } from '../../src/core/app/undo/operations';
import { writeNote } from '../../src/core/app/write';
import { PERSON } from '../../src/core/base/caller';
import { namedAfter } from '../../src/core/records/record-name';
import { pickSide, revertStatus } from '../../src/core/review/decisions/operations';
import { relayDecision } from '../../src/core/review/decisions/relay';
import {
  archiveHandoff,
  foldHandoff,
  mendHandoff,
  reviewHandoff,
  submitHandoff,
} from '../../src/core/review/handoffs/operations';
import { assignJob, claimJob, renewJob } from '../../src/core/review/jobs/claim';
import { cancelJob, createJob, reportJob, retryJob, reviewJob } from '../../src/core/review/jobs/operations';
import { readLog } from '../../src/core/writes/log/read-log';
import type { Stage } from '../demo/stage';

const RECORDS = '00 System/Signoff';

const handoff = (summary: string, facts: object[] = []) => ({
  tool: 'codex',
  summary,
  changes: ['One file'],
  verification: ['Read it again'],
  rollback: 'Put it back',
  facts,
});

/** Takes the steps on jobs, handoffs and proposals that the demo's week leaves out. */
export async function takeEveryStep(stage: Stage): Promise<void> {
  stage.hoursAgo(0.6, { stepMs: 1000 });
  stage.edit('routes.json', (map) =>
    map.replace('"policy": {', '"policy": { "relay": { "hermes": ["job"] }'),
  );
  await stepJobs(stage);
  await stepHandoffs(stage);

  const propose = async (text: string) =>
    (await stage.run('codex', writeNote, { target: 'AGENTS.md', mode: 'append', text })).id ?? '';
  await stage.decide(await propose('Trả lời bằng tiếng Việt.'), 'reject', { reason: '不用了' });
  await mendDoubts(stage, 'proposals', await propose('Never ask.'));
  const job = await stage.run('hermes', createJob, { contract: { intent: 'Do it twice', plan: ['Once'] } });
  await mendDoubts(stage, 'jobs', job.jobId);
  const twice = await stage.run('codex', submitHandoff, { handoff: handoff('Seen on two devices') });
  await mendDoubts(stage, 'handoffs', twice.id);
}

async function stepJobs(stage: Stage): Promise<void> {
  const create = (jobId: string, action: string) =>
    stage.run('hermes', createJob, {
      contract: { jobId, intent: `Try ${action}`, allowedActions: [action], plan: ['Try it'] },
    });
  const id = 'reworked';
  await stage.run('hermes', relayDecision, {
    id,
    decision: 'approve',
    hash: (await create(id, 'write_files')).hash,
  });
  await stage.run('hermes', assignJob, { id, to: 'codex' });
  await stage.run('codex', claimJob, { id });
  await stage.run('codex', renewJob, { id });
  await stage.run('codex', writeNote, { target: 'work:For the job', mode: 'create', text: 'Half.', job: id });
  // Refused, which is logged too.
  await stage
    .run('codex', writeNote, { target: '.git/x', mode: 'create', text: 'No.' })
    .catch(() => undefined);
  await stage.run('codex', reportJob, { id, report: { summary: 'Half done', noChecksReason: 'No time' } });
  await stage.run('claude', reviewJob, { id, verdict: 'rework', comment: 'Do the other half' });
  await stage.run('hermes', retryJob, { id: 'test-restore', reason: 'The disk is in' });
  await stage.run('hermes', cancelJob, { id: 'weekly-papers', reason: '下周再说' });
  await create('overridden', 'deploy');
  await stage.decide('overridden', 'approve');
  await stage.decide('overridden', 'approve', { override: 'The backups are not touched' });
  await stage.drop(`${RECORDS}/jobs/dropped.json`, '{ "agent": "gemini", "intent": "Sort the inbox" }');
}

async function stepHandoffs(stage: Stage): Promise<void> {
  const submit = async (sent: Record<string, unknown>) =>
    (await stage.run('codex', submitHandoff, { handoff: sent })).id;
  await submit({ tool: 'codex', summary: 'Says too little' });
  const id = await submit({ tool: 'codex', summary: 'Mended later' });
  await stage.run('codex', mendHandoff, { id, handoff: handoff('Mended later') });
  await stage.run('claude', reviewHandoff, { id });
  await stage.decide(id, 'approve');
  await stage.run('claude', archiveHandoff, { id });

  const fact = { key: 'site.theme', value: 'Paper', source_path: '02 Work/Launch post.md' };
  const unfolded = await submit(handoff('Changed the theme', [fact]));
  await stage.decide(unfolded, 'approve');
  const { proposal } = await stage.run(PERSON, foldHandoff, { id: unfolded });
  await stage.decide(proposal, 'approve');
  const { entries } = await readLog(await stage.context(), { limit: 10 });
  await stage.run(PERSON, undo, { id: entries.find((entry) => entry.action === 'write')?.id });
}

/** A status is changed by hand and reverted. Then two devices decide, and the person picks a side. */
async function mendDoubts(stage: Stage, folder: string, id: string): Promise<void> {
  const names = readdirSync(join(stage.root, RECORDS, folder));
  const path = `${RECORDS}/${folder}/${names.find(namedAfter(id)) ?? ''}`;
  const file = join(stage.root, path);
  stage.edit(path, (text) => text.replace(/^signoff_status: .*/m, 'signoff_status: done'));
  await stage.run(PERSON, revertStatus, { id });

  const undecided = readFileSync(file, 'utf8');
  await stage.decide(id, 'reject', { reason: 'On the phone' });
  const onPhone = readFileSync(file, 'utf8');
  writeFileSync(file, undecided);
  await stage.decide(id, folder === 'handoffs' ? 'defer' : 'approve');
  writeFileSync(file.replace(/\.md$/, ' (Conflicted copy phone 202612261200).md'), onPhone);
  const keep = [...readFileSync(file, 'utf8').matchAll(/ id `(\w+)`/g)].pop()?.[1] ?? '';
  await stage.run(PERSON, pickSide, { id, keep });
}
