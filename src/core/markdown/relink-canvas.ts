import { findNodeAtLocation, parseTree } from 'jsonc-parser';
import { bomLengthOf } from '../base/notes/lines';
import type { Edit } from '../base/notes/splice';
import { readJson } from '../base/text/json';
import { bodyLinks } from './body-links';
import { readCanvas, type CanvasField } from './canvas';
import { listedName } from './link-syntax';
import { relinkMarkdown } from './relink-markdown';
import type { Retargeter } from './retarget';

/** Edits inside the JSON's strings, because writing it anew would change its layout and escapes. */
export function relinkCanvas(text: string, retargeter: Retargeter): Edit[] {
  const changes = readCanvas(text)
    .fields.map((field) => ({ field, edits: editsInValue(field, retargeter) }))
    .filter(({ edits }) => edits.length > 0);
  if (changes.length === 0) return [];

  const bom = bomLengthOf(text);
  // `JSON.parse` reads any depth, but this parser recurses.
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
  const before = listedName(value);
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
