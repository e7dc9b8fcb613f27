import { proseSpans } from '../../markdown/blocks/prose-spans';
import { readProperties } from '../../markdown/properties/read-properties';
import { searchKey } from './search-key';

const CODE_OR_WIKILINK = /`[^`\n]{0,2000}`|\[\[[^[\]\n]{0,500}\]\]/g;

/** Lists the tags in a note's properties and prose, as `tagKey` gives them. */
export function tagsIn(text: string): string[] {
  const { properties, bodyStart } = readProperties(text);
  const listed = Object.entries(properties)
    .filter(([key]) => /^tags?$/i.test(key))
    .flatMap(([, value]) => [value].flat())
    .flatMap((value) => (typeof value === 'string' ? value.split(/[\s,，]+/) : []));
  const inline = /(?<!\S)#(?:[\p{L}\p{N}\p{M}\p{Extended_Pictographic}_/-]|\u200d)+/gu;
  const written = proseSpans(text, bodyStart)
    .flatMap(({ start, end }) => text.slice(start, end).replace(CODE_OR_WIKILINK, '.').match(inline) ?? [])
    .filter((tag) => !/^#\d+$/.test(tag));
  return [...new Set([...listed, ...written].map(tagKey))];
}

export function tagKey(tag: string): string {
  return searchKey(tag).replace(/^#|\/$/g, '');
}
