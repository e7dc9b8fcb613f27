import { appendFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { nodePorts } from '../../../pkg/node/node-ports';
import { recordVault } from '../../../src/core/app/changes/snapshot';
import { openContext } from '../../../src/core/app/perform';
import { writeNote } from '../../../src/core/app/write';
import { DAY } from '../../../src/core/base/time-units';
import { checkOrThrow } from '../../../src/core/base/validation';
import { en } from '../../../src/locales/en';
import { Dice } from '../dice';
import { phrase } from '../generate-vault';

const SEED = 20_250_301;
const DAYS = 30;
const SETS_A_DAY = 200;
/** So many agents take turns that each has paused long enough to start a new set. */
const AGENTS = 7;
const NOTES = 600;
/** The command takes in the journals of many writes with one snapshot. */
const SETS_A_SNAPSHOT = 25;

/**
 * Plays 30 days of 200 change sets in a furnished vault that has no history yet. A set has one to three notes. Most are
 * agents' logged writes, and the last before each snapshot is made by nobody known.
 */
export async function playMonth(root: string, env: NodeJS.ProcessEnv): Promise<void> {
  const dice = new Dice(SEED);
  const start = Date.now() - DAYS * DAY;
  let time = start;
  const clock = { now: () => new Date(time) };
  const someNotes = () => dice.several(1, 3, () => `Work/Note ${dice.below(NOTES)}.md`);
  const line = () => `- ${phrase(dice, dice.percent(33), 5, 12)}\n`;

  mkdirSync(join(root, 'Work'));
  for (let note = 0; note < NOTES; note++)
    appendFileSync(join(root, `Work/Note ${note}.md`), dice.several(10, 30, line).join(''));
  const context = await openContext({ ...nodePorts(root, env), clock, caller: 'agent', t: en });
  await recordVault(context);

  for (let set = 1; set <= DAYS * SETS_A_DAY; set++) {
    time = start + (set * DAY) / SETS_A_DAY;
    if (set % SETS_A_SNAPSHOT === 0) {
      for (const path of someNotes()) appendFileSync(join(root, path), line());
      await recordVault(context);
    } else
      for (const target of someNotes()) {
        const input = checkOrThrow(writeNote.input, { target, mode: 'append', text: line() });
        await writeNote.run({ ...context, caller: `agent${set % AGENTS}` }, input);
      }
  }
}
