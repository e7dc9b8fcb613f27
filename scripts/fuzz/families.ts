import { Dice } from '../bench/dice';
import { numbered } from './cases';
import { inFrame, type Target } from './target';

/** Hostile texts of any length: in the frame stand `lead`, a run of each unit in turn, and `tail`. */
export interface Family {
  readonly frame: string;
  readonly lead: string;
  readonly units: readonly string[];
  readonly tail: string;
}

const FILLERS = [' ', '\n', 'a', '1', '中'];
/** A run costs most when what it seemed to lead to does not come. */
const DEAD_END = '\u2603';

export function textOf({ frame, lead, units, tail }: Family, length: number): string {
  const runOf = (unit: string) => {
    const count = Math.ceil(length / units.length / unit.length);
    if (!unit.includes('№')) return unit.repeat(count);
    return Array.from({ length: count }, (_, at) => numbered(unit, at)).join('');
  };
  return inFrame(frame, lead + units.map(runOf).join('') + tail);
}

/** A run of every piece in every frame, and then `mixed` more, of pieces put together by chance. */
export function familiesOf({ pieces, frames }: Target, seed: number, mixed: number): Family[] {
  const all = [...new Set([...pieces, ...FILLERS])];
  const dice = new Dice(seed);
  const some = (least: number, most: number) => dice.several(least, most, () => dice.pick(all)).join('');
  return [
    ...frames.flatMap((frame) => all.map((unit) => ({ frame, lead: 'a', units: [unit], tail: DEAD_END }))),
    ...frames.flatMap((frame) => all.map((unit) => ({ frame, lead: '', units: [unit], tail: '' }))),
    ...Array.from({ length: mixed }, () => ({
      frame: dice.pick(frames),
      lead: some(0, 2),
      units: dice.several(1, 2, () => some(1, 2)),
      tail: dice.percent(50) ? DEAD_END : some(0, 2),
    })),
  ];
}
