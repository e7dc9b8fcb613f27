import { splice, type Edit } from '../base/notes/splice';
import { bodyLinks } from './body-links';
import { isCanvas } from './canvas';
import { inlineLinks } from './inline-links';
import type { LinkResolver } from './link-resolver';
import { readProperties } from './properties';
import { linkProperties, type LinkProperty } from './property-links';
import { relinkCanvas } from './relink-canvas';
import { relinkMarkdown } from './relink-markdown';
import { Retargeter, type Move } from './retarget';
import { doubleQuoted } from './yaml-text';

export type { Move };

/**
 * Rewrites those links of a note or canvas that would no longer reach their file once one file has
 * moved, and nothing else. `sourcePath` is the path before the move. Damaged properties and damaged
 * canvases hold no links, so they stay as they are. Refuses when no link can spell the new path.
 */
export function relink(
  text: string,
  sourcePath: string,
  move: Move,
  resolveBefore: LinkResolver,
  resolveAfter: LinkResolver,
): string {
  const retargeter = new Retargeter(sourcePath, move, resolveBefore, resolveAfter);
  if (isCanvas(sourcePath)) return splice(text, relinkCanvas(text, retargeter));

  const { bodyStart, damage } = readProperties(text);
  const inProperties = damage
    ? []
    : linkProperties(text).flatMap((at) => relinkProperty(text, at, retargeter));
  const inBody = relinkMarkdown(text, (note) => bodyLinks(note, bodyStart), retargeter);
  const result = splice(text, inProperties.concat(inBody));
  if (inProperties.length > 0 && readProperties(result).damage) throw retargeter.refusal();
  return result;
}

function relinkProperty(text: string, property: LinkProperty, retargeter: Retargeter): Edit[] {
  const { start, end, value, style } = property;
  const edits = relinkMarkdown(value, (link) => inlineLinks(link, 0, link.length), retargeter);
  if (edits.length === 0) return [];
  const relinked = splice(value, edits);
  if (style === 'QUOTE_SINGLE') return [{ start, end, text: `'${relinked.replaceAll("'", "''")}'` }];

  const written = text.slice(start, end);
  const index = style === 'QUOTE_DOUBLE' ? -1 : written.lastIndexOf(value);
  if (index >= 0) return [{ start: start + index, end: start + index + value.length, text: relinked }];
  return [{ start, end: start + written.trimEnd().length, text: doubleQuoted(relinked) }];
}
