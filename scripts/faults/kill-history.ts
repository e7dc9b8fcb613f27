import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { nodePorts } from '../../pkg/node/node-ports';
import { walk } from '../../pkg/node/walk';
import { listChanges } from '../../src/core/app/changes/operations';
import { snapshot } from '../../src/core/app/changes/snapshot';
import { undo } from '../../src/core/app/undo/operations';
import { PERSON } from '../../src/core/base/caller';
import { causeOf } from '../../src/core/base/errors';
import type { Dice } from '../bench/dice';
import { ATTEMPTS_PER_KILL, start, type Tally } from './command';
import { call } from './scenes';

const NOTES = 30;

/** How many snapshots come first. After 24 the next one compacts. */
export const HISTORY_SCENES = { snapshot: 1, compaction: 24, undo: 1 };

/** Kills the built command at some moment after its first write to the history, and then undoes what it was about. */
export async function killInHistory(
  scratch: string,
  name: string,
  snapshots: number,
  due: number,
  dice: Dice,
): Promise<Tally> {
  const tally: Tally = { kills: 0, midway: 0, damage: [] };
  // The first run is left to finish, and shows for how long there is something to cut short.
  let windowMs = Infinity;
  for (let attempt = 0; tally.kills < due && attempt <= (due + 2) * ATTEMPTS_PER_KILL; attempt++) {
    const root = mkdtempSync(join(scratch, 'vault-'));
    const ports = () => nodePorts(root, { XDG_STATE_HOME: scratch });
    const record = async () => (await call(ports(), PERSON, snapshot, { endsSet: true })).set ?? '';
    for (let at = 0; at < NOTES; at++) writeFileSync(join(root, `${at}.md`), `Note ${at}\n`.repeat(500));
    for (let at = 0; at < snapshots; at++) {
      writeFileSync(join(root, 'Count.md'), String(at));
      await record();
    }
    const before = textsIn(root);
    makeAccident(root);
    const after = textsIn(root);
    const id = name === 'undo' ? await record() : undefined;

    const stored = () => readdirSync(join(root, '.signoff/history'), { recursive: true }).join();
    const untouched = stored();
    const { child, closed } = start(root, scratch, id ? ['undo', id] : ['snapshot']);
    const isRunning = () => child.exitCode === null && child.signalCode === null;
    while (isRunning() && stored() === untouched) await setImmediate();
    const [since, delay] = [performance.now(), (windowMs * (1 + dice.below(1000))) / 1000];
    while (isRunning() && performance.now() - since < delay) await setImmediate();
    child.kill('SIGKILL');
    if ((await closed) === null) tally.kills++;
    else windowMs = performance.now() - since;

    const left = textsIn(root);
    if (stored().includes('.part') || ![before, after].some((texts) => differing(left, texts).length === 0))
      tally.midway++;
    const whole = new Set([...before.values(), ...after.values()]);
    tally.damage.push(...[...left].flatMap(([path, text]) => (whole.has(text) ? [] : `${path} is torn`)));
    try {
      const { sets, unreadable } = await call(ports(), PERSON, listChanges, {});
      tally.damage.push(...unreadable.map(({ path }) => `${path} cannot be read`));
      const alarms = sets.filter(({ concerns }) => concerns.length > 0);
      if (alarms.length !== 1) tally.damage.push(`${alarms.length} sets have a concern`);
      if (differing(left, before).length > 0) await call(ports(), PERSON, undo, { id: id ?? alarms[0]?.id });
    } catch (error) {
      tally.damage.push(causeOf(error));
    }
    tally.damage.push(...differing(textsIn(root), before).map((path) => `${path} did not come back`));
    rmSync(root, { recursive: true });
  }
  return tally;
}

function makeAccident(root: string): void {
  mkdirSync(join(root, 'Moved'));
  for (let at = 0; at < NOTES; at++) {
    const file = join(root, `${at}.md`);
    if (at % 3 === 0) rmSync(file);
    else writeFileSync(file, 'More\n', { flag: 'a' });
    if (at % 3 === 1) renameSync(file, join(root, 'Moved', `${at}.md`));
  }
}

function textsIn(root: string): Map<string, string> {
  return new Map(walk(root, '').files.map((path) => [path, readFileSync(join(root, path), 'utf8')]));
}

function differing(one: ReadonlyMap<string, string>, other: ReadonlyMap<string, string>): string[] {
  return [...new Set([...one.keys(), ...other.keys()])].filter((path) => one.get(path) !== other.get(path));
}
