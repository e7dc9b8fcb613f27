import { readInertLine } from '../../base/text/inert';
import { withoutAnnotations } from '../../markdown/blocks/table-cells';
import { inlineLinks } from '../../markdown/links/inline-links';

/** What a Source cell names. Plain text may be a path, an address or mere prose. */
export interface SourceName {
  readonly name: string;
  readonly heading?: string;
  readonly isLink: boolean;
}

const BETWEEN_NAMES = /<br\s*\/?>|[;；、]|[,，] ?/i;
const ENDS_AS_FILE = /\.\w{1,8}(?:#.*|:\d+(?:-\d+)?)?$/s;

export function sourceNamesIn(cell: string): SourceName[] {
  const text = withoutAnnotations(cell);
  const links = inlineLinks(text, 0, text.length).map(({ target, targetEnd, end, syntax }) => {
    const heading = /^#([^\]|\\]+)/.exec(text.slice(targetEnd, end - 1))?.[1];
    return { name: target, heading: syntax === 'wikilink' ? heading : undefined, isLink: true };
  });
  if (links.length > 0) return links;

  const quoted = [...text.matchAll(/(?:^|[^\\])`([^`]+)`/g)].map(([, content = '']) => content);
  return (quoted.length > 0 ? quoted : listed(readInertLine(text))).map(plainName);
}

/** A comma may as well be part of one name. */
function listed(text: string): string[] {
  if (text === '') return [];
  const parts = text.split(BETWEEN_NAMES).map((part) => part.trim());
  return parts.every((part) => ENDS_AS_FILE.test(part)) ? parts : [text];
}

/** Agents point into a file as `Proxy.md#Ports` or `Proxy.md:12`. */
function plainName(text: string): SourceName {
  const [, name = text, heading] = /^(.*\.\w{1,8})(?:#(.+)|:\d+(?:-\d+)?)$/s.exec(text) ?? [];
  return { name, heading, isLink: false };
}
