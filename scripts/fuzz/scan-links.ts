import { bodyLinks } from '../../src/core/markdown/links/inline-links';
import type { Link } from '../../src/core/markdown/links/link-syntax';
import { linkProperties, type LinkProperty } from '../../src/core/markdown/links/property-links';
import { readProperties } from '../../src/core/markdown/properties/read-properties';

/** A note's links into the vault, with offsets in `text`: first those in its properties, then the body's. */
export function scanLinks(text: string): Link[] {
  const { bodyStart, damage } = readProperties(text);
  const inProperties = damage ? [] : linkProperties(text).map((property) => placed(property, text));
  return inProperties.concat(bodyLinks(text, bodyStart));
}

/** Where escapes or folding make the text differ from the value, all offsets enclose the whole value. */
function placed({ start, end, value, link }: LinkProperty, text: string): Link {
  const index = text.slice(start, end).lastIndexOf(value);
  if (index < 0) return { ...link, start, end, targetStart: start, targetEnd: end };
  const at = start + index;
  return {
    ...link,
    start: at,
    end: at + link.end,
    targetStart: at + link.targetStart,
    targetEnd: at + link.targetEnd,
  };
}
