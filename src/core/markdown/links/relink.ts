import { findNodeAtLocation, parseTree } from 'jsonc-parser';
import { readJson } from '../../base/json';
import { bomLengthOf } from '../../base/text/lines';
import { splice, type Edit } from '../../base/text/splice';
import { isCanvas, readCanvas, type CanvasField } from '../canvas';
import { readProperties } from '../properties/read-properties';
import { doubleQuoted } from '../properties/yaml-text';
import { bodyLinks, inlineLinks } from './inline-links';
import { normalizeLinkName } from './link-syntax';
import { linkProperties, type LinkProperty } from './property-links';
import { relinkMarkdown } from './relink-markdown';
import { Retargeter, type Relinking } from './retarget';

/**
 * Rewrites those links of a note or canvas that would no longer reach their file after a move,
 * and nothing else. `sourcePath` is the path before the move. Damaged properties and damaged
 * canvases hold no links, so they stay as they are. Refuses when no link can spell the new path.
 */
export function relink(text: string, sourcePath: string, relinking: Relinking): string {
  const retargeter = new Retargeter(sourcePath, relinking);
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

/**
 * Relinks a canvas by editing inside its JSON strings, because writing the JSON anew would change its layout and
 * escapes.
 */
function relinkCanvas(text: string, retargeter: Retargeter): Edit[] {
  const changes = readCanvas(text)
    .fields.map((field) => ({ field, edits: editsInValue(field, retargeter) }))
    .filter(({ edits }) => edits.length > 0);
  if (changes.length === 0) return [];

  const bom = bomLengthOf(text);
  // `JSON.parse` reads any depth, but `parseTree` recurses, so refuse JSON that is nested too deeply.
  if (readJson(text).problem) throw retargeter.refusal();
  const tree = parseTree(text.slice(bom));
  const nodes = tree && findNodeAtLocation(tree, ['nodes']);
  return changes.flatMap(({ field, edits }) => {
    const written = nodes && findNodeAtLocation(nodes, [field.node, field.name]);
    // They differ when a key is written twice: this parser finds the first, and JSON.parse the last.
    if (written?.value !== field.value) throw retargeter.refusal();
    const offsetOf = jsonStringOffsets(text, bom + written.offset);
    return edits.map((edit) => ({
      start: offsetOf(edit.start),
      end: offsetOf(edit.end),
      text: JSON.stringify(edit.text).slice(1, -1),
    }));
  });
}

function editsInValue({ name, value }: CanvasField, retargeter: Retargeter): Edit[] {
  if (name === 'text') return relinkMarkdown(value, bodyLinks, retargeter);
  const before = normalizeLinkName(value);
  const after = retargeter.exactPathFor(before);
  return after === before ? [] : [{ start: 0, end: value.length, text: after }];
}

/** Turns rising offsets in a string's value into offsets in the JSON that holds it. */
function jsonStringOffsets(json: string, openingQuote: number): (offset: number) => number {
  let inValue = 0;
  let inJson = openingQuote + 1;
  return (offset) => {
    for (; inValue < offset; inValue++) {
      inJson += json[inJson] !== '\\' ? 1 : json[inJson + 1] === 'u' ? 6 : 2;
    }
    return inJson;
  };
}
