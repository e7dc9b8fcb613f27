import assert from 'node:assert/strict';
import { readJson } from '../../../src/core/base/json';
import { leavesVault } from '../../../src/core/base/paths';
import { risksIn } from '../../../src/core/health/instruction-risks';
import { mentionedPath } from '../../../src/core/health/mentions/missing-names';
import { readMentions } from '../../../src/core/health/mentions/read-mentions';
import { dateIn } from '../../../src/core/review/facts/date-in-cell';
import { factsIn, readFactTables } from '../../../src/core/review/facts/fact-table';
import { sourceNamesIn } from '../../../src/core/review/facts/sources';
import { neverRulesOf, readOwnership } from '../../../src/core/vault/config/ownership';
import { pathPattern } from '../../../src/core/vault/config/path-patterns';
import { parseRouteMap } from '../../../src/core/vault/config/route-map';
import type { Context } from '../../../src/core/vault/context';
import { literalPartOf } from '../../../src/core/vault/layout/placeholders';
import { list, type Target } from '../target';
import { MARKDOWN } from './notes';
import { JSON_PIECES } from './records';

const CELLS = list(
  '|¦\\|¦-¦:¦`¦**¦[[¦]]¦[¦](¦[^¦(¦/¦,¦%%¦<!--¦-->¦<br¦\n¦| a№ | `b` |\n¦\n%%a%%\n|¦2026-12-24',
);
const OWNERS = '| Agent | Role | Writes |\n|---|---|---|\n';
const FACTS = '| Key | Fact | Domain | Source | Last verified |\n|---|---|---|---|---|\n';

export function controlTargets({ control }: Context): Target[] {
  return [
    {
      name: 'json',
      pieces: JSON_PIECES,
      frames: list('…¦[…]¦{"a":…}'),
      read: readJson,
      check(text) {
        const value = { text, list: [text], [text]: 1 };
        assert.equal(JSON.stringify(readJson(JSON.stringify(value)).value), JSON.stringify(value));
      },
    },
    {
      name: 'route-map',
      pieces: [...JSON_PIECES, ...list('"r№":"a",¦"r№":{"path":1},¦/¦../¦.¦YYYY¦{{¦\\\\¦*')],
      frames: list('…¦{…"daily":"a"}¦{"routes":{…"a":"b"}}¦{"daily":"…"}¦{"policy":{…"a":1}}'),
      read: parseRouteMap,
      check(text) {
        for (const { path } of parseRouteMap(text).map.routes) assert.ok(!leavesVault(path));
      },
    },
    {
      name: 'globs',
      pieces: list('*¦**/¦*a¦?¦{¦}¦{a,b}¦{1..9}¦,¦[¦]¦(¦)¦+(¦*(¦!(¦|¦/¦\\\\'),
      frames: list('…¦*…b'),
      read(glob) {
        const { exclude } = parseRouteMap(`{"exclude":["${glob}"]}`).map;
        return exclude.some((each) =>
          pathPattern(each, 'Vault').matches('02 work/plans/a/b/launch plan (draft).md'),
        );
      },
    },
    {
      name: 'ownership',
      pieces: CELLS,
      frames: ['…', `${OWNERS}…`, `${OWNERS}| … | … | \`a\` … |`, `| Agent | … |\n|---|---|\n| a | b |`],
      read: (text) => neverRulesOf(readOwnership(text, []), 'claude-code'),
    },
    {
      name: 'facts',
      pieces: CELLS,
      frames: [
        '…',
        `${FACTS}…`,
        `${FACTS}| a | … | … | … | … |`,
        `| Key | Fact | … |\n|---|---|---|\n| a | b |`,
      ],
      read: (text) =>
        factsIn(readFactTables(text)).map(({ cell }) => [
          dateIn(cell('verified')),
          sourceNamesIn(cell('source')),
        ]),
      check(text) {
        for (const { lines } of readFactTables(text))
          for (const cell of lines.flatMap(({ cells }) => cells))
            assert.equal(text.slice(cell.start, cell.end).trim(), cell.text);
      },
    },
    {
      name: 'instructions',
      pieces: [
        ...MARKDOWN,
        ...list('`a/b.md` ¦- `a№/`\n¦. A¦:¦/¦.¦route ¦create ¦ignore ¦curl ¦cat ¦<div ¦e.g. '),
      ],
      frames: list('…¦Read `a/…`.¦# …\nSee …:\n- `a/b.md`'),
      read: (body) => [
        risksIn('AGENTS.md', body),
        readMentions({ ...control, instructions: { path: 'AGENTS.md', body } }).map(({ text, claim }) => [
          claim(),
          literalPartOf(mentionedPath(text, () => true)?.path ?? ''),
        ]),
      ],
    },
  ];
}
