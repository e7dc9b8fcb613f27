import { mergeTexts, type Merged, type Side } from '../../base/patch/merge';
import { freshnessReader } from '../properties/freshness-properties';
import { findPropertiesBlock } from '../properties/properties-block';
import { readProperties } from '../properties/read-properties';

const PROPERTY_LINE = /^["']?([\w -]+)["']?:.*/gm;

/**
 * Takes the change from `before` to `after` out of `current`, and keeps what was edited since. In a collision, `ours` is
 * the later edit and `theirs` is the text from before the change.
 */
export function revertText(before: string, after: string, current: string, winner: Side = 'ours'): Merged {
  if (current === after || current === before) return { text: before, collisions: [] };
  const mergeFor = (side: Side) => mergeTexts(after, current, withDatesOf(after, before), side);
  const merged = mergeFor(winner);
  // Both choices are tested, so that the collisions which the person is shown do not depend on the answer.
  const isHarmful =
    merged.collisions.length === 0
      ? breaksProperties(before, after, current, merged.text)
      : [merged, mergeFor(winner === 'ours' ? 'theirs' : 'ours')].some(({ text }) => isDamaged(text)) &&
        ![before, current].some(isDamaged);
  if (!isHarmful) return merged;
  const collision = { base: after, ours: current, theirs: before };
  return { text: collision[winner], collisions: [collision] };
}

function isDamaged(note: string): boolean {
  return Boolean(readProperties(note).damage);
}

/** Gives a text the last-changed properties of `source`. Every edit sets those, so they would always collide. */
function withDatesOf(source: string, text: string): string {
  const read = freshnessReader();
  const headOf = (note: string) => note.slice(0, findPropertiesBlock(note)?.bodyStart ?? 0);
  const lines = [...headOf(source).matchAll(PROPERTY_LINE)].filter(
    ([, name = '']) => read({ [name]: '' }).changed,
  );
  const head = headOf(text);
  const dated = head.replace(
    PROPERTY_LINE,
    (line, name) => lines.find((each) => each[1] === name)?.[0] ?? line,
  );
  return dated + text.slice(head.length);
}

/**
 * Whether a merge harms properties that the change did not touch. For example, removing `tags:` would strand an item
 * that the person added under it, which breaks the YAML or joins the list above.
 */
function breaksProperties(before: string, after: string, current: string, merged: string): boolean {
  const [old, changed, now, next] = [
    readProperties(before),
    readProperties(after),
    readProperties(current),
    readProperties(merged),
  ];
  if (next.damage) return !now.damage && !old.damage;
  const differs = (key: string, a: typeof old, b: typeof old) =>
    JSON.stringify(a.properties[key]) !== JSON.stringify(b.properties[key]);
  return Object.keys(now.properties).some((key) => differs(key, now, next) && !differs(key, old, changed));
}
