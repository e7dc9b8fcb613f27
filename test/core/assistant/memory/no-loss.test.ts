import { expect, it } from 'vitest';
import { Dice } from '../../../../scripts/bench/dice';
import { listLog } from '../../../../src/core/app/list-log';
import { perform } from '../../../../src/core/app/perform';
import { undo } from '../../../../src/core/app/undo/operations';
import { openReview } from '../../../../src/core/app/views/operations';
import { entryId } from '../../../../src/core/assistant/memory/entries';
import { promoteHot } from '../../../../src/core/assistant/memory/promote';
import { SignoffError } from '../../../../src/core/base/errors';
import { withHunkText } from '../../../../src/core/base/patch/patch';
import { decide } from '../../../../src/core/review/decisions/operations';
import { HOT, LIVING, memoryVault } from './memory-vault';

const MODES = ['free', 'append', 'propose'];
const PAIRS = [
  ...MODES.flatMap((hot) => MODES.map((living) => [hot, living])),
  ['free', 'free'],
  ['free', 'append'],
];
const STEPS = 70;

class Crash extends Error {}

/** A process that dies after so many changes to files: from then on every one fails. `check` runs after each. */
function dying(session, changes, check) {
  const files = Object.create(session.files);
  for (const name of ['create', 'update', 'append', 'move', 'remove'])
    files[name] = async (...args) => {
      if (changes-- <= 0) throw new Crash();
      await session.files[name](...args);
      check();
    };
  return { ...session, files };
}

it.each(PAIRS.map((pair, at) => [...pair, 7919 * (at + 1)]))(
  'no entry is ever in neither note, from %s to %s with seed %i',
  async (hot, living, seed) => {
    const dice = new Dice(seed);
    const words = Array.from({ length: 8 }, (_, at) => `Lesson ${at}.`);
    const { vault } = memoryVault({
      routes: { hot_memory: { path: HOT, write: hot }, memory: { path: LIVING, write: living } },
      files: {
        [HOT]: words.map((text, at) => (at % 2 ? `- ${text}\n` : `- 2026-01-01 (codex) ${text}\n`)).join(''),
        [LIVING]: '# Memory\n',
      },
    });
    const lost = new Set();
    const check = () => {
      const all = vault.read(HOT) + vault.read(LIVING);
      for (const word of words) if (!all.includes(word)) lost.add(word);
    };
    const attempt = (caller, operation, input) =>
      perform(
        dying(vault.session(caller), dice.percent(35) ? dice.below(9) : Infinity, check),
        operation,
        input,
      ).catch((error) => {
        if (!(error instanceof Crash || error instanceof SignoffError)) throw error;
      });
    const proposals = [];
    const seen = new Set();
    const moves = {
      async promote() {
        const inHot = words.filter((word) => vault.read(HOT).includes(word));
        const entries = dice.several(1, 3, () => entryId(dice.pick(inHot)));
        const result = await attempt('hermes', promoteHot, { entries });
        if (result?.outcome === 'proposed') proposals.push(result.id);
      },
      async decide() {
        if (proposals.length === 0) return moves.promote();
        const id = dice.pick(proposals.slice(-3));
        const { shown, preview } = await vault.person(openReview, { id });
        const { base, patch } = preview;
        const isEdited = patch.hunks.length > 0 && dice.percent(25);
        const edited = isEdited
          ? { base, patch: withHunkText(patch, 0, `- Reworded ${dice.below(999)}`) }
          : undefined;
        await attempt('person', decide, {
          id,
          shown,
          edited,
          decision: dice.percent(80) ? 'approve' : 'reject',
        });
      },
      async undo() {
        const { entries } = await vault.person(listLog, { limit: 30 });
        const ids = entries.filter(({ action }) => ['write', 'undo'].includes(action)).map(({ id }) => id);
        if (ids.length > 0 && (await attempt('person', undo, { id: dice.pick(ids.slice(0, 8)) })))
          seen.add('undone');
      },
      edit() {
        const [path, other] = dice.percent(50) ? [HOT, LIVING] : [LIVING, HOT];
        const double = words.find(
          (word) => vault.read(other).includes(word) && vault.read(path).includes(word),
        );
        if (double) return vault.edit(path, (text) => text.replace(new RegExp(`.*${double}\n`), ''));
        words.push(`Lesson ${words.length}.`);
        vault.edit(path, (text) => `${text}- ${words.at(-1)}\n`);
      },
    };
    for (let step = 0; step < STEPS; step++) {
      await moves[dice.pick(['promote', 'decide', 'decide', 'undo', 'undo', 'edit'])]();
      if (/\) Lesson/.test(vault.read(LIVING))) seen.add('moved');
      expect([step, ...lost]).toEqual([step]);
    }
    expect([...seen].sort()).toEqual(['moved', 'undone']);
  },
  120_000,
);
