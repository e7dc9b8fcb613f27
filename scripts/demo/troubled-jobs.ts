import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeNote } from '../../src/core/app/write';
import { PERSON } from '../../src/core/base/caller';
import { relayDecision } from '../../src/core/review/decisions/relay';
import { claimJob } from '../../src/core/review/jobs/claim';
import { createJob, reportJob } from '../../src/core/review/jobs/operations';
import { pauseAgents } from '../../src/core/writes/config/pause-operations';
import { Stage } from './stage';

/** For screenshots: a stuck job, a relayed one whose report is wrong, one that the gate holds, and a pause. */
export async function troubleJobs(root: string): Promise<void> {
  const map = join(root, 'routes.json');
  writeFileSync(
    map,
    readFileSync(map, 'utf8').replace('"policy": {', '"policy": { "relay": { "hermes": ["job"] }'),
  );
  const stage = new Stage(root);
  const create = (jobId: string, intent: string, action: string, workspace?: string) =>
    stage.run('hermes', createJob, {
      contract: { jobId, intent, allowedActions: [action], workspace, plan: [intent] },
    });

  stage.hoursAgo(3);
  await create('stuck', 'Summarise last week’s papers', 'summarize');
  await stage.run('codex', claimJob, { id: 'stuck' });
  const { hash } = await create('relayed', 'Sort the reading notes', 'write_files', 'research');
  await stage.run('hermes', relayDecision, { id: 'relayed', decision: 'approve', hash });
  await stage.run('claude', claimJob, { id: 'relayed' });
  await stage.run('claude', writeNote, {
    target: 'research:Sorted',
    mode: 'create',
    text: 'By topic.',
    job: 'relayed',
  });
  const report = {
    summary: 'Sorted by topic.',
    changedFiles: ['03 Research/Topics.md'],
    noChecksReason: 'Nothing to run',
  };
  await stage.run('claude', reportJob, { id: 'relayed', report });
  await create('held', 'Restart the proxy', 'deploy');
  await stage.decide('held', 'approve');
  await create('covering', 'Merge the two roadmaps', 'write_files', 'work');
  await stage.run(PERSON, pauseAgents, { reason: 'Restoring a backup' });
}
