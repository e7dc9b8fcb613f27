import { applySetup } from '../../src/core/app/setup/operations';
import { writeNote } from '../../src/core/app/write';
import { PERSON } from '../../src/core/base/caller';
import { foldHandoff, submitHandoff } from '../../src/core/review/handoffs/operations';
import { claimJob } from '../../src/core/review/jobs/claim';
import { createJob, failJob, planJob, reportJob, reviewJob } from '../../src/core/review/jobs/operations';
import { writeDailyNote, writeOwnNotes } from './notes';
import { addSchedules, runSchedules } from './schedules';
import type { Stage } from './stage';

const actor = { entrypoint: 'telegram', userId: '42' };

export async function playWeek(stage: Stage): Promise<void> {
  stage.hoursAgo(6 * 24 + 2);
  await stage.run(PERSON, applySetup, { preset: 'numbered' });
  await writeOwnNotes(stage);

  const days = [checkLinks, moveProxy, handOverIdeas, failBackup, checkTables, askForApprovals];
  await addSchedules(stage, days.length);
  for (const [at, play] of days.entries()) {
    await runSchedules(stage, days.length - 1 - at);
    stage.hoursAgo((days.length - 1 - at) * 24 + 3);
    await writeDailyNote(stage, await play(stage));
  }
}

async function checkLinks(stage: Stage): Promise<string> {
  const intent = 'Find dead outside links in the blog archive';
  const contract = {
    jobId: 'dead-links',
    actor,
    intent,
    allowedActions: ['read_files', 'summarize'],
    plan: ['Check every link', 'List the dead ones'],
  };
  await stage.run('hermes', createJob, { contract });
  await stage.run('codex', claimJob, { id: 'dead-links' });
  const report = {
    summary: 'Three of 214 links are dead; all three have an archived copy.',
    checks: ['Fetched each link twice'],
  };
  await stage.run('codex', reportJob, { id: 'dead-links', report });
  await stage.run('claude', reviewJob, { id: 'dead-links', comment: 'Spot-checked ten links' });
  return 'Codex checked the archive for the [[Blog relaunch]].';
}

async function moveProxy(stage: Stage): Promise<string> {
  const id = 'move-proxy';
  const intent = 'Move the blog to the new proxy';
  await stage.run('hermes', createJob, {
    contract: {
      jobId: id,
      actor,
      intent,
      workspace: '/srv/site',
      allowedActions: ['edit_config', 'run_tests', 'write_files'],
    },
  });
  await stage.run('claude', planJob, {
    id,
    plan: { plan: ['Back up blog.conf', 'Rewrite it for port 8443', 'Test the config'] },
  });
  await stage.decide(id, 'approve');
  await stage.run('codex', claimJob, { id });
  await stage.run('codex', writeNote, {
    target: 'knowledge:Reverse proxy',
    mode: 'append',
    text: '\nThe blog listens on port 8443.',
    reason: 'Noted the new port',
    job: id,
  });
  await stage.run('codex', reportJob, {
    id,
    report: { summary: 'The blog answers through the proxy.', checks: ['nginx -t passed'] },
  });
  await stage.decide(id, 'approve');
  const handoff = await stage.run('codex', submitHandoff, {
    handoff: {
      tool: 'codex',
      job: id,
      summary: 'Moved the blog to the new proxy',
      domains: ['nginx'],
      changes: ['Rewrote the blog site file'],
      verification: ['nginx -t passed'],
      rollback: 'Restore blog.conf.bak',
      facts: [{ key: 'blog.port', value: '8443', source_path: '04 Knowledge/Reverse proxy.md' }],
    },
  });
  await stage.decide(handoff.id, 'approve');
  await stage.decide((await stage.run(PERSON, foldHandoff, { id: handoff.id })).proposal, 'approve');
  return 'The blog now sits behind the [[Reverse proxy]].';
}

async function handOverIdeas(stage: Stage): Promise<string> {
  const { id } = await stage.run('claude', submitHandoff, {
    handoff: {
      tool: 'claude',
      summary: 'Drafted a simpler set of tags for the blog',
      changes: ['Mapped 41 tags onto 9, on a branch'],
      verification: ['Every post keeps at least one tag'],
      rollback: 'Delete the branch',
    },
  });
  await stage.decide(id, 'defer', { reason: 'After the launch', until: stage.day(-10) });
  return 'Put the tag clean-up off until the [[Launch post]] is out.';
}

async function failBackup(stage: Stage): Promise<string> {
  const id = 'test-restore';
  const contract = {
    jobId: id,
    intent: 'Check that last night’s backup can be read',
    allowedActions: ['read_logs', 'run_tests'],
    plan: ['Mount the snapshot', 'Compare checksums'],
  };
  await stage.run('hermes', createJob, { contract });
  await stage.run('hermes', claimJob, { id });
  await stage.run('hermes', failJob, {
    id,
    error: 'The spare disk is not mounted',
    next: 'plug it in, then retry',
  });
  return 'The restore test for [[Home server backups]] failed.';
}

async function checkTables(stage: Stage): Promise<string> {
  const id = 'phone-tables';
  const intent = 'Check that the tables in the launch post scroll on a phone';
  await stage.run('hermes', createJob, {
    contract: {
      jobId: id,
      actor,
      intent,
      allowedActions: ['read_files', 'run_tests'],
      plan: ['Open the post at 375 px', 'Scroll each table'],
    },
  });
  await stage.run('codex', claimJob, { id, minutes: 7 * 24 * 60 });
  await stage.run('hermes', createJob, {
    contract: {
      jobId: 'weekly-papers',
      intent: '整理本周收藏的论文，每篇写三句摘要',
      allowedActions: ['read_files', 'summarize'],
      plan: ['读取阅读队列', '逐篇写摘要'],
    },
  });
  return 'Codex is testing the [[Launch post]] on a phone.';
}

async function askForApprovals(stage: Stage): Promise<string> {
  const id = 'deploy-launch';
  await stage.run('hermes', createJob, {
    contract: {
      jobId: id,
      actor,
      intent: 'Deploy the launch post',
      workspace: '/srv/site',
      domains: ['site'],
      allowedActions: ['run_tests', 'deploy'],
    },
  });
  await stage.run('claude', planJob, {
    id,
    plan: {
      plan: [
        'Build the site and run its tests',
        'Upload the build',
        'Fetch the post and the feed from outside',
      ],
      riskNotes: ['Subscribers get the post at once, and that cannot be taken back'],
      acceptance: ['The post and the feed answer with 200'],
      recommendedExecutor: 'codex',
    },
  });
  stage.hoursAgo(1.5);
  await stage.run('codex', writeNote, {
    target: 'now',
    mode: 'edit',
    find: 'Launch on Friday, once the feed works.',
    text: 'Launch today: the feed works, and the tables scroll.',
    reason: 'The last two checks have passed',
  });
  stage.hoursAgo(0.7);
  await stage.drop(
    '00 System/Signoff/handoffs/images.md',
    '---\ntool: claude\ndomains: site\n---\n\n## Summary\n\nCompressed the images in the launch post\n\n## Changes\n\n- Converted six PNG files to WebP\n- The page went from 4.1 MB to 620 KB\n\n## Verification\n\n- Compared each pair by eye\n\n## Rollback\n\nThe originals are in the last commit.\n\n## Facts\n\n| Key | Fact | Source |\n| --- | --- | --- |\n| site.images | WebP, at most 1,600 px wide | [[Launch post]] |\n',
  );
  return 'The [[Launch post]] is ready to deploy.';
}
