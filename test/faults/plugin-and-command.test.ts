// @vitest-environment jsdom
import { setTimeout } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { listLog } from '../../src/core/app/list-log';
import { perform } from '../../src/core/app/perform';
import { openReview } from '../../src/core/app/views/operations';
import { writeNote } from '../../src/core/app/write';
import { PERSON } from '../../src/core/base/caller';
import { decide } from '../../src/core/review/decisions/operations';
import { claimJob } from '../../src/core/review/jobs/claim';
import { showJob } from '../../src/core/review/jobs/operations';
import { obsidianFiles } from '../../src/obsidian/obsidian-files';
import { hostForTest } from '../host/fixture';
import { FolderDisk } from '../host/folder-disk';
import { plannedJob } from '../support/records';
import { writable } from '../support/writes';

const PATH = 'Free/Note.md';
const outcomeOf = (work) =>
  work.then(
    () => 'done',
    (error) => error.code,
  );

/** The person's side: the core on the Vault API, over the folder that the command writes to. */
async function pluginBeside(vault, options = {}) {
  const host = await hostForTest({ disk: new FolderDisk(vault.root), ...options });
  const session = vault.session(PERSON);
  const ids = { ...session.ids, device: () => 'obsidian' };
  const files = obsidianFiles(host.app, async () => undefined);
  return (operation, input) => perform({ ...session, ids, files }, operation, input);
}

async function approval(asPerson, id) {
  const { shown } = await asPerson(openReview, { id });
  return () => asPerson(decide, { id, decision: 'approve', shown });
}

/** Starts `work` between the read and the write of Obsidian's `process`, and gives it time to get ahead. */
function inTheGap(isIt, work) {
  const gap = {
    duringProcess: async (path) => {
      if (gap.outcome || !isIt(path)) return;
      gap.outcome = outcomeOf(work());
      await Promise.race([gap.outcome, setTimeout(300)]);
    },
  };
  return gap;
}

async function withProposal() {
  const { vault, write } = writable({ [PATH]: 'One\n' });
  const { id } = await write(PATH, 'replace', 'Zero\nOne\n');
  return { vault, write, id };
}

describe('the command, coming between the read and the write of the plugin,', () => {
  it('is told of the conflict on a note, and succeeds when it tries again', async () => {
    const { vault, write, id } = await withProposal();
    const gap = inTheGap(
      (path) => path === PATH,
      () => write(PATH, 'append', 'Two'),
    );
    await (
      await approval(await pluginBeside(vault, { duringProcess: gap.duringProcess }), id)
    )();
    expect([await gap.outcome, vault.read(PATH)]).toEqual(['conflict', 'Zero\nOne\n']);
    await write(PATH, 'append', 'Two');
    expect(vault.read(PATH)).toBe('Zero\nOne\nTwo\n');
  });

  it('does not get a job that the person is cancelling', async () => {
    const { vault } = writable();
    const { id, path } = await plannedJob(vault, { allowedActions: ['run_tests'] });
    const gap = inTheGap(
      (each) => each === path,
      () => vault.as('codex')(claimJob, { id }),
    );
    const asPerson = await pluginBeside(vault, { duringProcess: gap.duringProcess });
    await asPerson(decide, { id, decision: 'cancel', shown: (await asPerson(openReview, { id })).shown });
    expect([await gap.outcome, (await vault.person(showJob, { id })).status]).toEqual([
      'conflict',
      'cancelled',
    ]);
  });
});

it('of the two writing one note at once, each change that is reported as made is in it and in the log', async () => {
  const { vault, write } = writable({ [PATH]: 'Start\n' });
  const asPerson = await pluginBeside(vault, { duringProcess: () => setTimeout(3) });
  const made = [];
  for (let round = 0; round < 40; round++) {
    const lines = [`Plugin ${round}`, `Command ${round}`];
    const outcomes = await Promise.all([
      outcomeOf(asPerson(writeNote, { target: PATH, mode: 'append', text: lines[0] })),
      outcomeOf(setTimeout(round % 10).then(() => write(PATH, 'append', lines[1]))),
    ]);
    expect(outcomes.sort().join()).toMatch(/^(?:conflict|done),done$/);
    made.push(...lines.filter((line) => vault.read(PATH).includes(`${line}\n`)).map(() => round));
    expect(made.filter((each) => each === round)).toHaveLength(
      outcomes.filter((each) => each === 'done').length,
    );
  }
  expect(vault.read(PATH).trim().split('\n')).toHaveLength(made.length + 1);
  expect((await vault.person(listLog, { limit: 100 })).entries).toHaveLength(made.length);
});

describe('on a full disk, where Obsidian has saved only the start of a note,', () => {
  async function approveWithFailures(count) {
    const { vault, id } = await withProposal();
    const disk = new FolderDisk(vault.root);
    const save = disk.write.bind(disk);
    disk.write = (path, text) => {
      if (path !== PATH || count-- <= 0) return save(path, text);
      save(path, text.slice(0, 2));
      throw new Error('ENOSPC: no space left on device, write');
    };
    const approve = await approval(await pluginBeside(vault, { disk }), id);
    return { vault, error: await approve().catch((error) => error) };
  }

  it('the old text is put back', async () => {
    const { vault, error } = await approveWithFailures(1);
    expect([error.message, vault.read(PATH)]).toEqual([expect.stringContaining('The disk is full'), 'One\n']);
  });

  it('or the person is told that it could not be', async () => {
    expect((await approveWithFailures(2)).error.message).toContain('Restore it from File recovery');
  });
});
