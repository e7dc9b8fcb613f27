import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { repairLinks } from '../../src/core/app/changes/repair-links';
import { snapshot } from '../../src/core/app/changes/snapshot';
import { claimChanges } from '../../src/core/app/hooks/claim-changes';
import { moveNote } from '../../src/core/app/move';
import { undo } from '../../src/core/app/undo/operations';
import { proposeArchive, writeNote } from '../../src/core/app/write';
import { remember } from '../../src/core/assistant/memory/remember';
import { PERSON } from '../../src/core/base/caller';
import { archiveNote, restoreNote } from '../../src/core/health/fixes/archive';
import { dismissFinding, restoreFinding } from '../../src/core/health/fixes/dismiss';
import { moveBack, moveToScratch } from '../../src/core/health/fixes/move-stray';
import { repointRoute } from '../../src/core/health/fixes/repoint-route';
import { verifyNote } from '../../src/core/health/fixes/verify-note';
import { verifyFacts } from '../../src/core/review/facts/operations';
import { openJsonFile, saveJsonFile } from '../../src/core/writes/config/json-files';
import { addLogEntry } from '../../src/core/writes/log/operations';
import type { Stage } from '../demo/stage';

/** Changes notes in each way that leaves its own kind of log entry or undo data. */
export async function changeNotes(stage: Stage): Promise<void> {
  const target = 'research:Ghi chú 笔记';
  await stage.run('codex', writeNote, { target, mode: 'create', text: 'One.\n' });
  await stage.run('codex', writeNote, { target, mode: 'edit', find: 'One', text: 'Two' });
  await stage.run('codex', writeNote, { target, mode: 'property', key: 'status', text: 'draft' });
  await stage.run('codex', writeNote, { target, mode: 'replace', text: 'Three.\n' });
  await stage.run('codex', writeNote, { target: 'Unrouted', mode: 'create', text: 'New.\n' });
  await stage.run('codex', proposeArchive, { target: 'research:E-ink displays' });
  const mistake = await stage.run('codex', writeNote, {
    target: 'research:Mistake',
    mode: 'create',
    text: '?',
  });
  await stage.run('codex', undo, { id: mistake.id ?? '' });
  await stage.run('codex', writeNote, { target: 'research:Draft', mode: 'create', text: '[[Draft]]\n' });
  await stage.run('codex', moveNote, { from: 'research:Draft', to: 'research:Final' });
  await stage.run('codex', moveNote, { from: 'research:Final', to: 'Final' });
  await stage.write('03 Research/Linked.md', 'A shell renames this note, and [[Linked]] breaks.');
  await stage.run(PERSON, snapshot, { endsSet: true });
  renameSync(join(stage.root, '03 Research/Linked.md'), join(stage.root, '03 Research/Renamed.md'));
  const { set } = await stage.run(PERSON, snapshot, { endsSet: true });
  await stage.run(PERSON, repairLinks, { id: set ?? '' });
  await runShellCommand(stage);
  await stage.run('hermes', remember, { kind: 'lesson', title: 'Port in use', text: 'Stop the old proxy.' });
  await stage.run('hermes', addLogEntry, { text: 'Checked `nginx` · [[no link]] <b>', paths: ['now'] });

  await stage.run(PERSON, verifyFacts, { keys: ['site.images'] });
  await stage.run(PERSON, verifyNote, { path: '02 Work/Launch checklist.md' });
  const path = '03 Research/Static site generators.md';
  await stage.write(path, '[A link that the move would break](../Home.md)');
  await stage.run(PERSON, restoreNote, { ...(await stage.run(PERSON, archiveNote, { path })), to: path });
  await stage.write('tmp_fetch.py', 'print(1)\n');
  await stage.run(PERSON, moveBack, await stage.run(PERSON, moveToScratch, { path: 'tmp_fetch.py' }));

  const stale = { rule: 'stale', path: '02 Work/Home server backups.md' } as const;
  await stage.run(PERSON, dismissFinding, { ...stale, days: 30 });
  await stage.run(PERSON, restoreFinding, stale);
  await stage.run(PERSON, dismissFinding, { rule: 'orphan', path: '03 Research/E-ink displays.md' });

  await stage.write('03 Research/Feeds/Releases.md', 'Nothing new.\n');
  await stage.run(PERSON, repointRoute, { route: 'digests', path: '03 Research/Feeds' });
  const map = await stage.run(PERSON, openJsonFile, { path: 'routes.json' });
  const text = map.text.replace('"exclude": []', '// Not knowledge\n  "exclude": ["**/drafts"]');
  await stage.run(PERSON, saveJsonFile, { path: 'routes.json', text, base: map.base });
}

/** Does what the hooks do around a shell command that changes a note. */
async function runShellCommand(stage: Stage): Promise<void> {
  await stage.run(PERSON, snapshot, { endsSet: true });
  const call = { vault: stage.root, conversation: 'c1', startedAt: stage.now.getTime(), input: 'echo' };
  await stage.write('03 Research/Renamed.md', 'A hooked shell adds this.');
  const context = { ...(await stage.context()), caller: 'codex' };
  await claimChanges(context, { conversation: call.conversation, calls: [call] });
}
