import { describe, expect, it } from 'vitest';
import { listChanges } from '../../../../src/core/app/changes/operations';
import { applySetup } from '../../../../src/core/app/setup/operations';
import { firstHermesHit } from '../../../../src/core/health/instruction-risks';
import { takeInDrops } from '../../../../src/core/review/decisions/operations';
import { submitHandoff } from '../../../../src/core/review/handoffs/operations';
import { HANDOFF, plannedJob } from '../../../support/records';
import { makeVault } from '../../../support/vault';

const FORMATS = /"jobId".*\r?\n.*"rollback"/;
const STAND_IN = /- This vault has no jobs or handoffs yet.*/;
const OWN = '\ufeff# 规则\r\n\r\n## Của tôi\r\n\r\nBe brief.  \r\n';

async function setUp(files = {}) {
  const vault = makeVault({ 'AGENTS.md': OWN, 'Notes/A.md': 'a', ...files });
  await vault.person(applySetup);
  return vault;
}

describe('the formats of jobs and handoffs', () => {
  const FIRST_USES = {
    'a job': (vault) => plannedJob(vault),
    'a handoff': (vault) => vault.as('codex')(submitHandoff, { handoff: HANDOFF }),
    'a dropped file': (vault) => (vault.write('Signoff/handoffs/a.json', HANDOFF), vault.person(takeInDrops)),
    'a note and a second set-up': (vault) => (
      vault.write('Signoff/jobs/How.md', 'x'),
      vault.person(applySetup)
    ),
  };

  it.each(Object.entries(FIRST_USES))('come with %s, and no other byte changes', async (_, use) => {
    const vault = await setUp({ 'CLAUDE.md': 'Mine\n' });
    await vault.person(takeInDrops);
    vault.edit('AGENTS.md', (text) => `${text}Written since.`);
    const [above, below] = vault.read('AGENTS.md').split(STAND_IN);
    expect(vault.read('AGENTS.md') + vault.read('CLAUDE.md')).not.toMatch(/jobId|rollback/);
    await use(vault);
    const text = vault.read('AGENTS.md');
    expect([text.startsWith(above), text.endsWith(below)]).toEqual([true, true]);
    expect(text.slice(above.length, -below.length)).toMatch(/^- .*"jobId".*\r\n- .*"rollback".*$/);
    expect(vault.read('CLAUDE.md')).toMatch(FORMATS);
    expect(firstHermesHit(vault.read('CLAUDE.md'))).toBeUndefined();
  });

  it('are there from the start in a vault that has a handoff', async () => {
    expect((await setUp({ 'Signoff/handoffs/a.json': HANDOFF })).read('AGENTS.md')).toMatch(FORMATS);
  });

  it.each([
    ['removed', ''],
    ['reworded', '$& Never leave any.'],
    ['quoted', '```\r\n$&\r\n```'],
  ])('stay out if the person has %s the line', async (_, replacement) => {
    const vault = await setUp();
    vault.edit('AGENTS.md', (text) => text.replace(STAND_IN, replacement));
    const before = vault.read('AGENTS.md');
    await plannedJob(vault);
    expect(vault.read('AGENTS.md')).toBe(before);
  });

  it('raise no concern, and are not put down to the agent', async () => {
    const vault = await setUp();
    await vault.person(listChanges);
    await plannedJob(vault);
    expect((await vault.person(listChanges)).sets).toMatchObject([
      { by: 'signoff', files: [{ path: 'AGENTS.md' }], concerns: [] },
    ]);
  });
});
