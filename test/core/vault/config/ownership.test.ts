import { describe, expect, it } from 'vitest';
import { readOwnership, rolesOf } from '../../../../src/core/vault/config/ownership';

const ROUTES = [
  { name: 'daily', path: '01 Daily', write: 'append' },
  { name: 'people', path: '02 Work/People', write: 'none' },
];
const ALL_ROLES = ['coordinator', 'planner', 'executor', 'reviewer'];
const table = (...rows) => [rows[0], rows[0].replace(/[^|]+/g, '---'), ...rows.slice(1)].join('\n');
const read = (...rows) => {
  const { owners, never } = readOwnership(table(...rows), ROUTES);
  const placesOf = (agent) =>
    never.filter((rule) => rule.agent === agent && !rule.isProse).map(({ text }) => text);
  return owners.map((owner) => ({ ...owner, never: placesOf(owner.agent) }));
};

describe('the ownership table', () => {
  it.each([
    ['| Agent | Role | Writes | Never |', '| Hermes | planner, reviewer | `daily` | `people` |'],
    [
      '| Never | **Writes** | Agent | Roles |',
      '| people | daily | **hermes** (Telegram) | Planner and reviewer |',
    ],
    ['| 智能体 | 角色 | 可写 | 禁止写入 |', '| hermes | 规划、审核 | `daily` | `people` |'],
    [
      '| Tác nhân | Vai trò | Được ghi | Không được ghi |',
      '| hermes | lập kế hoạch, đánh giá | `daily` | `people` |',
    ],
  ])('is known by the header %s', (header, row) => {
    expect(read(header, row)).toEqual([
      { agent: 'hermes', roles: ['planner', 'reviewer'], writes: ['daily'], never: ['people'] },
    ]);
  });

  it('binds paths and links, but no prose', () => {
    const [owner] = read(
      '| Agent | Writes | Never |',
      '| a | `02 Work/Plans`, [[Board\\|it]], Notes/ | runs `git push`, or lies |',
    );
    expect([owner.writes, owner.never]).toEqual([['02 Work/Plans', 'Board', 'Notes/'], []]);
  });

  it('goes on narrowing when a route that it names has been removed', () => {
    expect(read('| Agent | Writes |', '| a | `gone` |')[0].writes).toEqual(['gone']);
  });

  it('is only documentation when it names no place, or stands in a code fence', () => {
    expect(read('| Agent | Role | Writes |', '| codex | executor | whatever is needed |')).toEqual([]);
    expect(
      readOwnership(`\`\`\`\n${table('| Agent | Writes |', '| a | `daily` |')}\n\`\`\``, ROUTES),
    ).toEqual({ owners: [], never: [] });
  });
});

describe('roles', () => {
  const owners = read(
    '| Agent | Role | Writes |',
    '| claude | planner | `daily` |',
    '| hermes | coordinator | |',
    '| hermes/lab | executor | |',
  );

  it.each([
    ['claude-code', ['planner']],
    ['hermes/work', ['coordinator']],
    ['hermes/lab', ['executor']],
    ['gemini', []],
    ['unknown', []],
  ])('of %s come from its row, or that of its family', (agent, roles) => {
    expect(rolesOf(owners, agent)).toEqual(roles);
  });

  it("are everyone's without a table, or without a Role column", () => {
    expect(rolesOf([], 'unknown')).toEqual(ALL_ROLES);
    expect(rolesOf(read('| Agent | Writes |', '| a | `daily` |'), 'b')).toEqual(ALL_ROLES);
  });
});
