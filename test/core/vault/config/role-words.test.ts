import { describe, expect, it } from 'vitest';
import { readOwnership } from '../../../../src/core/vault/config/ownership';

describe('a Role cell', () => {
  it.each([
    ['Orchestration, planning', ['coordinator', 'planner']],
    ['Planning and review', ['planner', 'reviewer']],
    ['Coordinates and executes', ['coordinator', 'executor']],
    ['Reviews plans', ['reviewer']],
    ['Plans, never executes', ['planner']],
    ['Executive assistant for previews of plants', undefined],
  ])('%j gives %j', (cell, roles) => {
    const table = `| Agent | Role | Writes |\n|-|-|-|\n| a | ${cell} | \`work\` |`;
    expect(readOwnership(table, []).owners[0].roles).toEqual(roles);
  });
});
