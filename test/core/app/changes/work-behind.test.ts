import { expect, it } from 'vitest';
import { workBehind } from '../../../../src/core/app/changes/work-behind';
import { MINUTE } from '../../../../src/core/base/time-units';

const UNTIL = 1000 * MINUTE;

function setOf(id, actor, minutesBefore, ...paths) {
  const at = UNTIL - minutesBefore * MINUTE;
  return { id, at, actor, changes: [{ at }], files: paths.map((path) => ({ path })) };
}

const codex = { by: 'codex', basis: 'logged' };
const idsBehind = (sets, account = [], rows = []) =>
  workBehind({ agent: 'codex', until: UNTIL, account }, sets, rows).sets.map(({ id }) => id);

it('takes the agent’s own sets since its previous handoff, and nobody else’s', () => {
  const sets = [
    setOf('new', codex, 5, 'A.md'),
    setOf('other', { by: 'claude' }, 6, 'B.md'),
    setOf('old', codex, 90, 'C.md'),
  ];
  expect(idsBehind(sets)).toEqual(['new', 'old']);
  expect(idsBehind(sets, [], [{ work: { agent: 'codex', until: UNTIL - 60 * MINUTE } }])).toEqual(['new']);
});

it('takes a set by nobody known if the account names one of its files', () => {
  const sets = [
    setOf('named', undefined, 30, 'Wiki/Plan.md'),
    setOf('unnamed', undefined, 40, 'Wiki/Planet.md'),
  ];
  expect(idsBehind(sets, ['Rewrote the plan'])).toEqual(['named']);
});

it.each([
  [['Edited Wiki/计划.md'], ['Wiki/Plan B.md', 'Inbox/Old.md']],
  [['Retagged all of Wiki/'], ['Inbox/Old.md']],
  [['更新了计划', 'plan b', 'Nothing older'], ['Inbox/Old.md']],
])('the account %j leaves out %j', (account, expected) => {
  const sets = [setOf('one', codex, 1, 'Wiki/计划.md', 'Wiki/Plan B.md', 'Inbox/Old.md')];
  const { leftOut } = workBehind({ agent: 'codex', until: UNTIL, account }, sets, []);
  expect(leftOut.map(({ path }) => path)).toEqual(expected);
});
