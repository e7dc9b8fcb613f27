import { isCanvas } from '../../markdown/canvas';
import { withoutLinks } from '../../markdown/links/without-links';
import { readProperties } from '../../markdown/properties/read-properties';

/*
 * Obsidian makes some edits for the person without an editor. That one follows their click is only a hint, so the edit
 * must also be of the kind that such a click makes.
 */

const BOX = /^([\s>]*(?:[-*+]|\d+[.)]) \[).\]/gm;
/** What the Tasks plugin adds to a task that is ticked. */
const DONE_DATE = / ✅ \d{4}-\d\d-\d\d/g;

export function withoutTicks(text: string): string {
  return text.replace(BOX, '$1 ]').replace(DONE_DATE, '');
}

export function differOnlyInTicks(before: string, after: string): boolean {
  return withoutTicks(before) === withoutTicks(after);
}

export function differOnlyInProperties(before: string, after: string): boolean {
  return bodyOf(before) === bodyOf(after) && !readProperties(after).damage;
}

/** Obsidian lays a canvas or a block of properties out anew when it updates a link in it. */
export function differOnlyInLinks(path: string, before: string, after: string): boolean {
  const essence = (text: string) =>
    isCanvas(path)
      ? withoutLinks(text).replace(/\s+/g, '')
      : withoutLinks(JSON.stringify(readProperties(text).properties, null, 1) + bodyOf(text));
  return essence(before) === essence(after);
}

function bodyOf(text: string): string {
  return text.slice(readProperties(text).bodyStart).replace(/\r/g, '').trim();
}
