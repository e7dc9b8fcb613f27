import { mergeTexts, type Merged, type Side } from '../../base/patch/merge';
import { withoutBom } from '../../base/text/decode';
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
  const dated = withDatesOf(after, before);
  const merged = mergeTexts(after, current, dated, winner);
  // Both answers are tested, so that the collisions which the person is shown do not depend on the answer.
  const other = winner === 'ours' ? 'theirs' : 'ours';
  const results =
    merged.collisions.length > 0 ? [merged, mergeTexts(after, current, dated, other)] : [merged];
  if (!results.some(({ text }) => breaksProperties(before, after, current, text))) return merged;
  const heads = { base: headOf(after), ours: headOf(current), theirs: headOf(before) };
  const bodyOf = (note: string) => note.slice(headOf(note).length);
  const body = mergeTexts(bodyOf(after), bodyOf(current), bodyOf(before), winner);
  return { text: heads[winner] + body.text, collisions: [heads, ...body.collisions] };
}

/** All that comes before a note's body. */
function headOf(note: string): string {
  return note.slice(0, findPropertiesBlock(note)?.bodyStart ?? note.length - withoutBom(note).length);
}

/** Gives a text the last-changed properties of `source`. Every edit sets those, so they would always collide. */
function withDatesOf(source: string, text: string): string {
  const read = freshnessReader();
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
