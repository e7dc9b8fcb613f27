import { expect, it } from 'vitest';
import { workBehind } from '../../../../src/core/app/changes/work-behind';
import { MINUTE } from '../../../../src/core/base/time-units';

const UNTIL = 1000 * MINUTE;

function setOf(id, actor, minutesBefore, ...paths) {
  const at = UNTIL - minutesBefore * MINUTE;
  return {
    id,
    at,
    actor,
    changes: [{ at }],
    files: paths.map((path) => ({ path, steps: [{ changes: [{ at }] }] })),
  };
}

const codex = { by: 'codex', basis: 'logged' };
const idsBehind = (sets, account = [], rows = []) =>
  workBehind({ agent: 'codex', until: UNTIL, account }, sets, rows).parts.map(({ set }) => set.id);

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

it('a path or a longer title names only its own file', () => {
  const paths = [
    'concepts/_index.md',
    'entities/_index.md',
    'hot.md',
    'concepts/Hot Cache.md',
    'concepts/Other.md',
  ];
  const account = ['Edited /home/me/vault/concepts/_index.md', 'Edited concepts/Hot Cache.md'];
  const { leftOut } = workBehind(
    { agent: 'codex', until: UNTIL, account },
    [setOf('one', codex, 1, ...paths)],
    [],
  );
  expect(leftOut.map(({ path }) => path)).toEqual(['entities/_index.md', 'hot.md', 'concepts/Other.md']);
});

it('takes of one stretch only this piece of work, and doubts a file that another piece changed too', () => {
  const at = (minutesBefore) => ({ at: UNTIL - minutesBefore * MINUTE, actor: codex });
  const fileOf = (path, ...times) => ({ path, steps: [{ changes: times.map(at) }] });
  const behind = (...files) => {
    const set = { actor: codex, changes: [at(20), at(5), at(-1)], files };
    const rows = [{ work: { agent: 'codex', until: UNTIL - 10 * MINUTE } }];
    const [part] = workBehind({ agent: 'codex', until: UNTIL, account: ['Late'] }, [set], rows).parts;
    return [part.files.map(({ path }) => path), part.isDoubtful];
  };
  const files = [fileOf('Before.md', 20), fileOf('Mine.md', 5), fileOf('Late.md', -1), fileOf('Next.md', -1)];
  expect(behind(...files)).toEqual([['Mine.md', 'Late.md'], true]);
  expect(behind(files[0], files[1], files[3])).toEqual([['Mine.md'], false]);
  const seenLate = {
    path: 'Deleted.md',
    steps: [{ changes: [{ at: UNTIL + 1, actor: { ...codex, basis: 'guess' } }] }],
  };
  expect(behind(seenLate)).toEqual([['Deleted.md'], true]);
  expect(behind(fileOf('Both.md', 20, 5))).toEqual([['Both.md'], true]);
});
