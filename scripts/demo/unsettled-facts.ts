import { submitHandoff } from '../../src/core/review/handoffs/operations';
import { createJob } from '../../src/core/review/jobs/operations';
import { Stage } from './stage';

/** Adds to the demo what it is too tidy to show: a changed source, a held job, a conflict and an incomplete handoff. */
export async function unsettleFacts(root: string): Promise<void> {
  const stage = new Stage(root);
  stage.hoursAgo(0.5);
  await stage.write('04 Knowledge/Reverse proxy.md', '\nSince Thursday the blog listens on 9443.');
  await stage.run('hermes', createJob, {
    contract: {
      intent: 'Rotate the backups',
      domains: ['backups', 'nginx'],
      allowedActions: ['delete_files'],
      plan: ['Keep the last seven snapshots'],
    },
  });
  await stage.run('codex', submitHandoff, {
    handoff: {
      tool: 'codex',
      summary: 'Switched the image pipeline to AVIF',
      domains: ['site'],
      changes: ['Added an AVIF step to the build'],
      verification: ['The build passes'],
      rollback: 'Remove the step',
      facts: [{ key: 'site.images', value: 'AVIF' }],
    },
  });
  await stage.run('codex', submitHandoff, {
    handoff: {
      tool: 'codex',
      summary: 'Renewed the certificates',
      domains: ['nginx'],
      changes: ['Ran the renewal by hand'],
      facts: ['They now run until March', { key: 'tls.issuer', value: "Let's Encrypt" }],
    },
  });
}
