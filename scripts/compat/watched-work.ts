import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

import { hermesMemory, schedulersMachine } from '../../pkg/node/schedulers';
import { acceptChanges } from '../../src/core/app/changes/decisions';
import { runAudit } from '../../src/core/app/changes/run-audit';
import { importHermes } from '../../src/core/app/import-hermes';
import { recordFullness } from '../../src/core/assistant/memory/usage';
import { PERSON } from '../../src/core/base/caller';
import {
  acknowledgeAlarm,
  listSchedules,
  markPaused,
  setAllowedPaths,
  setExpects,
} from '../../src/core/monitoring/schedules/operations';
import { pauseAgents, resumeAgents } from '../../src/core/writes/config/pause-operations';
import type { Stage } from '../demo/stage';

/** Leaves what schedules, the Hermes import, the audit and the pause store. `home` is a scratch folder. */
export async function watchAndPause(stage: Stage, home: string): Promise<void> {
  const name = 'release-watch';
  for (const paused of [true, false]) await stage.run(PERSON, markPaused, { name, paused });
  await stage.run(PERSON, setAllowedPaths, { name, writes: ['digests'] });
  await stage.run(PERSON, setExpects, { name, expects: ['digests'] });
  for (const { path, key } of (await stage.run(PERSON, listSchedules, {})).alarms)
    await stage.run(PERSON, acknowledgeAlarm, { path, key });
  for (const expr of ['0 6 1 1 *', '0 7 1 1 *']) await importFromHermes(stage, join(home, 'hermes'), expr);

  await stage.run('cron', runAudit, {});
  await stage.write('AGENTS.md', 'Written with another editor.');
  const { findings } = await stage.run('cron', runAudit, {});
  const changes = findings.map(({ path, subject = '' }) => ({ path, subject }));
  await stage.run(PERSON, acceptChanges, { changes });

  await stage.run('hermes', pauseAgents, {});
  await stage.run(PERSON, resumeAgents, {});
  await stage.run(PERSON, pauseAgents, { reason: 'Restoring a backup' });
}

async function importFromHermes(stage: Stage, folder: string, expr: string): Promise<void> {
  const job = {
    id: '3fa9c01b77de',
    name: 'morning-brief',
    prompt: 'Send the brief from the vault.',
    schedule: { kind: 'cron', expr },
    enabled: true,
    last_run_at: stage.now.toISOString(),
    last_status: 'ok',
  };
  const files = { 'cron/jobs.json': JSON.stringify({ jobs: [job] }), 'memories/MEMORY.md': 'Likes tea.' };
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  const machine = { ...schedulersMachine(stage.root, {}), name: 'server' };
  await stage.run('hermes', importHermes(machine, folder), {});
  await recordFullness(await stage.context(), hermesMemory({}, folder));
}
