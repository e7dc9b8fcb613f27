import assert from 'node:assert/strict';
import { parseEntryLines } from '../../../src/core/base/text/entry-line';
import { inertJson, inertQuote, oneLine } from '../../../src/core/base/text/inert';
import { toOldRun } from '../../../src/core/monitoring/schedules/runs/old-run-notes';
import { toRun } from '../../../src/core/monitoring/schedules/runs/run';
import { readRecordNote } from '../../../src/core/records/record-note';
import { replay, sidesOf } from '../../../src/core/records/replay';
import { submittedFields } from '../../../src/core/records/submissions/submit';
import { handoffReader } from '../../../src/core/review/handoffs/handoff';
import { contractReader } from '../../../src/core/review/jobs/contract';
import { JOB_TRANSITIONS } from '../../../src/core/review/jobs/transitions';
import { readForeignLog } from '../../../src/core/writes/log/foreign-log';
import { formatLogEntry, toLogEntry } from '../../../src/core/writes/log/log-entry';
import { list, type Target } from '../target';

const AT = '2026-12-25T10:00:00.000+08:00';
const event = (action: string, fields: string) =>
  `- ${AT} **${action}** · by \`person\` · device \`d\`${fields.replace(/(\w+)=(\S+) ?/g, ' · $1 `$2`')}\n`;
const CREATED = event('create', 'to=draft id=e0');
const STEP = event('assign', 'from=draft to=draft parent=e№- id=e№');
const FORK = event('assign', 'from=draft to=draft parent=e№- id=f№');

export const JSON_PIECES = list('{¦}¦[¦]¦"¦:¦,¦{"a":¦"k№":1.0,¦1¦1e999¦null¦//¦/*¦*/¦\\¦“');
const SUBMITTED = list(
  '## Summary\n¦## Changes\n¦### h№\n¦# ¦**Tool:** codex\n¦Risk: high\n¦Approval: yes\n¦Key №: a\n¦**¦:¦：¦- ¦- a\n¦a\n¦1.¦=¦|¦(¦,',
  '```¦`¦```json\n¦---\n¦- k№ = v\n¦| k№ | v |\n¦"¦*¦-¦\r',
);

function trailOf(text: string) {
  const events = readRecordNote(text).events.map((each) => each.event);
  return { events, ...replay(events, JOB_TRANSITIONS) };
}

export const RECORD_TARGETS: Target[] = [
  {
    name: 'record',
    pieces: [
      STEP,
      FORK,
      STEP + FORK,
      CREATED,
      ...list('```json plan e№\n{}\n```\n¦```¦## Payload\n¦signoff: ¦`¦ · '),
    ],
    frames: [`${CREATED}…`, `---\nsignoff: job\n…\n---\n${CREATED}`],
    read: (text) => sidesOf(trailOf(text).chains),
    check(text) {
      const { events, chains } = trailOf(text);
      for (const chain of chains) chain.forEach(({ parent }, at) => assert.equal(parent, chain[at - 1]?.id));
      // A sync may double lines, and put them in another order.
      const once = [...new Map([...events].reverse().map((each) => [each.id, each])).values()];
      assert.deepEqual(replay([...once, ...events], JOB_TRANSITIONS).chains, chains);
    },
  },
  {
    name: 'log',
    pieces: [CREATED, ...list(' · ¦ · path `a№`¦ · id `¦`¦%¦%e4¦%41¦\\¦**¦_¦&¦#¦==¦<%¦1.¦-')],
    frames: ['…', `- ${AT} **run** … · by \`a\` · id \`b\``],
    read: (text) => [
      inertQuote(text),
      parseEntryLines(text).map((line) => [toLogEntry(line), toRun(line), toOldRun(line)]),
    ],
    check(summary, other) {
      const path = `${other}.md`;
      const line = formatLogEntry({ id: 'a', at: AT, agent: 'b', action: 'edit', paths: [path], summary });
      const read = parseEntryLines(line).map(toLogEntry);
      assert.deepEqual(
        read.map((entry) => [entry?.id, entry?.agent, entry?.summary, entry?.paths]),
        [['a', 'b', oneLine(summary), [path]]],
      );
      assert.equal(JSON.parse(inertJson(summary)), summary);
    },
  },
  {
    name: 'foreign-log',
    pieces: list('## ¦- ¦[¦]¦2026-12-24¦9999-99-99¦T10:00¦.¦Z¦**22:17**¦|¦LINT ¦\r¦- 2026-12-24 a\n'),
    frames: list('…¦## [2026-12-24…¦- 2026-12-24 10:00…\r.'),
    read: (text) => readForeignLog('log.md', text, '2026-12-24'),
    check(text) {
      for (const { at } of readForeignLog('log.md', text, '2026-12-24')) assert.ok(Date.parse(at));
    },
  },
  {
    name: 'job',
    pieces: [...SUBMITTED, ...JSON_PIECES],
    frames: list(
      '…¦{"intent":"a",…"b":1}¦{"intent":"a","riskLevel":"…","requiresApproval":"…"}¦## Intent\na\n…',
    ),
    read: (fileText) => submittedFields({ fileName: 'job.md', fileText }, contractReader),
  },
  {
    name: 'handoff',
    pieces: [...SUBMITTED, ...JSON_PIECES],
    frames: list('…¦{"tool":"a","facts":[…]}¦---\ntool: …\n---\n¦Tool: a\n## Summary\nb\n## Facts\n…'),
    read: (fileText) => submittedFields({ fileName: 'handoff.md', fileText }, handoffReader),
  },
];
