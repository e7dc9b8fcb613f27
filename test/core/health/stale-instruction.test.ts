import { describe, expect, it } from 'vitest';
import { makeVault } from '../../support/vault';
import { emptyNotes, findingsOf, reportOf, subjectsOf, withProperties } from './findings';

const vaultWith = (instructions) => ({
  'AGENTS.md': instructions,
  'routes.json': { work: '02 Work', archive: 'Archive' },
  ...emptyNotes('02 Work/Board.md', '02 Work/People/Ada.md', 'Notes/Ideas/', 'Archive/Notes/Old.md'),
});
const goneIn = (instructions) => subjectsOf('stale-instruction', vaultWith(instructions));

describe('stale-instruction', () => {
  it.each([
    ['Read `Now.md` first.', 'Now.md'],
    ['Read `Old.md` first.', 'Old.md'],
    ['Read `Notes/Old.md` and `Archive/Notes/Old.md`.', 'Notes/Old.md'],
    ['Plans are in `02 Work/Plans`.', '02 Work/Plans'],
    ['Plans are in `12 Work`.', '12 Work'],
    ['Write the day to `01 Daily/YYYY-MM-DD.md`.', '01 Daily'],
    ['Save ideas to `02 Work/Ideas/`.', '02 Work/Ideas'],
    ['先读 `系统/规则.md`。', '系统/规则.md'],
    ['Đọc `Ghi chú/Kế hoạch.md` trước.', 'Ghi chú/Kế hoạch.md'],
    ['Use the `research` route.', 'research'],
    ['See `research:Queue.md`.', 'research'],
    ['See `work:Queue.md`.', '02 Work/Queue.md'],
    ['See [[Rules]].', 'Rules'],
    ['Use links, e.g. `A.md`. Read `B.md`.', 'B.md'],
    [withProperties('read_first: [Start]'), 'Start'],
    ['| Agent | Writes |\n|--|--|\n| codex | `work`, `raw`, `jobs` |', 'raw'],
  ])('finds what is gone in %j', async (text, gone) => expect(await goneIn(text)).toEqual([gone]));

  it.each([
    'See `02 Work/Board.md`, `Board.md`, `People/`, `02 work\\People`, `work:Board.md` and the `work` route.',
    'Run `signoff read Now.md`, `cat a/b.md | head`, `git add .` or `/daily`.',
    'See `src/main.ts`, `scripts/`, `package.json` and `references/EXAMPLES.md`.',
    'See `https://example.com/a.md` and `example.com/docs/`.',
    'See `~/x.md`, `/etc/x.md`, `C:\\x.md`, `.claude/x.md` and `../x.md`.',
    'Use `owner/repo`, `Asia/Shanghai`, `text/markdown`, `telegram:42`, `path:a.md` and `30 days`.',
    'Use `YYYY-MM-DD.md`, `<name>.md`, `**/*.md`, `02 Work/{project}/Plan.md` and `daily:2026-12-24`.',
    'Use `[[Gone]]`, [[wikilinks]], [[Note Title]] and [[2027-01-01]].',
    'Keep `SKILL.md`, `MEMORY.md`, `SOUL.md` and `CLAUDE.md` short.',
    'Use plain names, e.g. `Trip.md` or [[Trip]].',
    '例如 `旅行.md`。',
    '## Examples\n\n- `Trip.md`',
    'Good names are such as these:\n\n- `Trip.md`\n- `Tax.md`',
    '```\n`Gone.md` [[Gone]]\n```\n\n- a\n  ```\n  `Gone.md`\n  ```',
    '<!-- `Gone.md` -->',
    'Drop files into `Signoff/jobs/`. Old notes are in `Archive/2025/`.',
    'Read `Plan.md` if it exists.',
    '`Old/` is no longer used.',
    '## Standards (from `Old.md`)',
    'Set-up creates `Notes/Profile.md`.\n\nRead `Profile.md` first.',
    '**Output:** `Notes/Research/YYYY-MM-DD.md`. Saves to `Notes/Clippings/`.',
    'Each is `Notes/<goal>/` with `spec.md` and `evidence/`.',
    "Check the run's `evidence/ledger.md`.",
    'Roles live in `.claude/roles/`. They follow `_template.md`.',
  ])('raises no alarm for %j', async (text) => expect(await goneIn(text)).toEqual([]));

  it('suggests where a path went', async () => {
    expect(await findingsOf('stale-instruction', vaultWith('Read `01 Work/Board.md`.'))).toMatchObject([
      { path: 'AGENTS.md', suggestion: '02 Work/Board.md' },
    ]);
  });

  it('reports a thing once, and not also as a broken link', async () => {
    const { findings } = await reportOf(makeVault({ 'CLAUDE.md': 'Read [[Rules]]. Obey `Rules.md`.' }));
    expect(findings).toMatchObject([{ rule: 'stale-instruction', path: 'CLAUDE.md' }]);
  });

  it('judges no route while the map cannot be read', async () => {
    const files = { 'AGENTS.md': 'Use the `work` route.', 'routes.json': '{' };
    expect(await subjectsOf('stale-instruction', files)).toEqual([]);
  });
});
