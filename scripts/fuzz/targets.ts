import { nodePorts } from '../../pkg/node/node-ports';
import { openContext } from '../../src/core/app/perform';
import { PERSON } from '../../src/core/base/caller';
import { en } from '../../src/locales/en';
import type { Target } from './target';
import { CHANGE_TARGETS } from './targets/changes';
import { CONFIG_TARGETS } from './targets/configs';
import { controlTargets } from './targets/control';
import { dailyTargets } from './targets/daily';
import { NOTE_TARGETS } from './targets/notes';
import { RECORD_TARGETS } from './targets/records';
import { scheduleTargets } from './targets/schedules';
import { WORD_TARGETS } from './targets/words';

/** Every parser of ours. Some need a vault around them, for which a folder without notes serves. */
export async function loadTargets(): Promise<Target[]> {
  const clock = { now: () => new Date('2026-12-24T10:00:00Z') };
  const context = await openContext({ ...nodePorts(__dirname, {}), clock, caller: PERSON, t: en });
  return [
    ...NOTE_TARGETS,
    ...CHANGE_TARGETS,
    ...RECORD_TARGETS,
    ...controlTargets(context),
    ...scheduleTargets(context),
    ...dailyTargets(context),
    ...WORD_TARGETS,
    ...CONFIG_TARGETS,
  ];
}
