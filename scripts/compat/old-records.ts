import { writeNote } from '../../src/core/app/write';
import { PERSON } from '../../src/core/base/caller';
import { createJob } from '../../src/core/review/jobs/operations';
import { tidy } from '../../src/core/review/tidy/operations';
import type { Stage } from '../demo/stage';

/** Leaves a month note and an archived job. */
export async function leaveOldRecords(stage: Stage): Promise<void> {
  stage.hoursAgo(45 * 24);
  const { id } = await stage.run('codex', writeNote, { target: 'Old idea', mode: 'create', text: 'Old.\n' });
  await stage.decide(id ?? '', 'reject', { reason: 'Not now' });
  const contract = {
    jobId: 'old-job',
    intent: 'An old job',
    actor: { entrypoint: 'telegram', userId: '42' },
  };
  await stage.run('hermes', createJob, { contract });
  await stage.decide('old-job', 'cancel');
  stage.hoursAgo(1);
  await stage.run(PERSON, tidy, { archive: true });
}
