import { readRrule } from '../../../src/core/monitoring/schedules/import/codex/rrule';
import { chatIdsOf, fromCroniter } from '../../../src/core/monitoring/schedules/import/hermes/job';
import { readOutput } from '../../../src/core/monitoring/schedules/import/hermes/output';
import type { SchedulerHost } from '../../../src/core/monitoring/schedules/import/scheduler-host';
import { idOfName } from '../../../src/core/monitoring/schedules/schedule';
import { promptIn } from '../../../src/core/monitoring/schedules/schedule-note';
import { scrubber } from '../../../src/core/monitoring/schedules/scrub';
import { isCron, momentIn, readDuration } from '../../../src/core/monitoring/schedules/timing';
import type { Context } from '../../../src/core/vault/context';
import { list, type Target } from '../target';

const ZONE = 'Asia/Shanghai';

export function scheduleTargets(context: Context): Target[] {
  const scrub = scrubber('/home/me', ['12345678']);
  const outputFrom = (text: string) => {
    const machine = {
      read: async () => text,
      modifiedAt: async () => 0,
    } as Partial<SchedulerHost> as SchedulerHost;
    const profile = { machine, context, home: '', zone: { name: ZONE, isGuess: false }, scrub };
    return readOutput(profile, { file: '', trace: '', namedAt: 0 }, true);
  };
  return [
    {
      name: 'timing',
      pieces: list('1¦0¦.¦h¦1m¦天¦*¦* ¦/¦-¦,¦1,¦1-5¦L¦#¦mon¦@daily¦2026-12-24¦T10:00¦+08:00¦:'),
      frames: list('…¦… * * * *¦0 9 * * …'),
      read: (text) => [
        readDuration(text),
        momentIn(text, ZONE),
        isCron(fromCroniter(text) ?? text),
        idOfName(text),
      ],
    },
    {
      name: 'rrule',
      pieces: list(
        'FREQ=¦DAILY¦;¦=¦A¦;INTERVAL=¦;BYDAY=¦MO,¦;BYHOUR=¦1,¦-1¦0¦;COUNT=1¦DTSTART¦;TZID=¦:20261224T100000',
      ),
      frames: list('…¦RRULE:FREQ=WEEKLY…¦FREQ=HOURLY;INTERVAL=…¦DTSTART…\nFREQ=MONTHLY'),
      read: (text) => readRrule(text, ZONE, 0),
    },
    {
      name: 'hermes-output',
      pieces: list(
        '# Cron Job: a¦# ¦ (FAILED)¦**Status:**¦\n## Response\n¦\n## Error\n¦---\n¦```¦[¦SILENT¦\n ¦,',
        'telegram:¦chat_id¦chat ¦-¦.¦@¦/home/me¦token=¦?¦"¦http://',
      ),
      frames: list('…¦# Cron Job: a\n\n## Response\n…'),
      read: async (text) => [await outputFrom(text), chatIdsOf({ deliver: text }), promptIn(text)],
    },
  ];
}
