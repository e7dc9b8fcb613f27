import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { id, version } from '../../manifest.json';
import { causeOf } from '../../src/core/base/errors';
import { readSettings } from '../../src/obsidian/settings';
import { makeDemo, REPOSITORY } from '../demo/make-demo';
import { Stage } from '../demo/stage';
import { answersOf, ZONE } from './answers';
import { changeNotes } from './changed-notes';
import { leaveOldRecords } from './old-records';
import { takeEveryStep } from './record-steps';
import { watchAndPause } from './watched-work';

/** Writes a vault with everything that this version stores, and what the command says of it, as a fixture. */
async function main(scratch: string): Promise<void> {
  const kept = join(REPOSITORY, 'test/compat/versions', version);
  if (existsSync(kept)) throw new Error(`${kept} exists. What a version wrote is never written again.`);

  const root = join(scratch, 'vault');
  await makeDemo(root);
  const plugin = join(root, '.obsidian/plugins', id);
  for (const path of [plugin, join(root, '.signoff-demo')]) rmSync(path, { recursive: true });
  mkdirSync(plugin);
  const settings = { ...readSettings(null), announceArrivals: false, snoozeDays: 7 };
  writeFileSync(join(plugin, 'data.json'), JSON.stringify(settings));

  const stage = new Stage(root);
  await stage.write('00 System/Signoff/handoffs/HANDOFF_LEDGER.jsonl', '');
  await leaveOldRecords(stage);
  await takeEveryStep(stage);
  await changeNotes(stage);
  await watchAndPause(stage, scratch);

  const now = new Date().toISOString();
  // The tests ask a copy, which the history takes for a vault on a new computer.
  const copy = join(scratch, 'copy', 'vault');
  for (const to of [copy, join(kept, 'vault')]) cpSync(root, to, { recursive: true });
  const stored = { now, zone: ZONE, ...answersOf(copy, scratch) };
  writeFileSync(join(kept, 'answers.json'), `${JSON.stringify(stored, null, '\t')}\n`);
}

process.env.TZ = ZONE;
const scratch = mkdtempSync(join(tmpdir(), 'signoff-compat-'));
process.env.XDG_STATE_HOME = scratch;
main(scratch)
  .catch((error: unknown) => {
    process.stderr.write(`${causeOf(error)}\n`);
    process.exitCode = 1;
  })
  .finally(() => rmSync(scratch, { recursive: true }));
