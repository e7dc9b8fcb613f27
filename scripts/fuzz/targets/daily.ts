import assert from 'node:assert/strict';
import { fillTemplate } from '../../../src/core/assistant/daily/new-note';
import { labelIn, plainText } from '../../../src/core/assistant/daily/plain-text';
import { marksIn } from '../../../src/core/assistant/daily/plan/marks';
import { readEvents } from '../../../src/core/assistant/daily/plan/read-events';
import { readTasks } from '../../../src/core/assistant/daily/plan/read-tasks';
import { findHeading, newHeading } from '../../../src/core/assistant/daily/sections';
import { entriesIn } from '../../../src/core/assistant/memory/entries';
import { entryLines } from '../../../src/core/assistant/memory/entry-lines';
import type { Context } from '../../../src/core/vault/context';
import { list, type Target } from '../target';
import { MARKDOWN } from './notes';

const DAY = '2026-12-24';
const TIMES = list('2026-12-24¦9999-12-31¦0000-01-01¦T¦10:00¦24:00¦:60¦Z¦+08:00¦+99:99¦.¦-¦[¦*¦<');

export function dailyTargets(context: Context): Target[] {
  return [
    {
      name: 'template',
      pieces: list(
        '{{¦}}¦date¦{{date}}¦+9999y¦-1d¦:¦YYYY¦HH¦[¦]¦\\¦<%¦%>¦tp.date.now(¦"¦)¦,¦```¦dataviewjs¦\r',
      ),
      frames: list('…¦{{date…}}¦{{date:…}}¦<% tp.date.now("…") %>'),
      read: (template) => fillTemplate(context, template, DAY),
      check: (template) => assert.doesNotMatch(fillTemplate(context, template, DAY).text, /<%/),
    },
    {
      name: 'daily-note',
      pieces: [...MARKDOWN, ...list('**¦/¦- [ ] a\n¦ ^a¦~~¦## Tasks\n¦\r')],
      frames: list('…¦- [ ] …¦## …¦**…'),
      read: (note) => [
        note.split('\n').map((line) => [plainText(line), labelIn(line)]),
        marksIn(note.split('\n')),
        findHeading(note, 'tasks') ?? newHeading(note, 'tasks'),
      ],
    },
    {
      name: 'tasks',
      pieces: [...TIMES, ...list('"},{"title":"a¦"},{"title":"a№","project":"p№¦","due":"¦","priority":"')],
      frames: list('…¦[{"title":"a…"}]¦{"results":[{"content":"a","due":{"date":"…"}}]}'),
      read: (text) => readTasks(context, DAY, text),
    },
    {
      name: 'events',
      pieces: [...TIMES, ...list('"},{"start":"10:00","title":"a¦","end":"¦","location":"')],
      frames: list(
        '[{"start":"10:00","title":"…"}]¦[{"start":"…"}]¦[{"start":{"dateTime":"2026-12-24T10:00","timeZone":"…"}}]',
      ),
      read: (text) => readEvents(context, DAY, text),
    },
    {
      name: 'memory',
      pieces: [...MARKDOWN, ...list('- 2026-12-24 (a) b\n¦§\n¦~¦``` ¦%% a\n¦<!-- a\n¦*¦\r')],
      frames: list('…¦- a …¦…\n-->'),
      read: (note) => [entriesIn(note), entryLines(note, DAY, 'a')],
      check(note) {
        entriesIn(note).forEach(({ start, end }, at, all) =>
          assert.ok((all[at - 1]?.end ?? 0) <= start && start < end),
        );
      },
    },
  ];
}
