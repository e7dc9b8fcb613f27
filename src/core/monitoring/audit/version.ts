import { withoutBom } from '../../base/text/decode';
import { textHash } from '../../base/text/hash';
import { freshnessReader } from '../../markdown/health/freshness-properties';
import { findPropertiesBlock } from '../../markdown/properties-block';

/** In place of a hash: there is no such file. */
export const ABSENT = '-';

/** Enough of a text to tell later what kind of change it has had, and nothing that gives the text away. */
export interface Version {
  readonly hash: string;
  /** A hash that leaves out the BOM, line ends and last-changed properties. */
  readonly gist?: string;
  /** The length and hash of what stands under each heading. Only for a note that may be added to. */
  readonly sections?: string;
}

/** Stored baselines hold the hashes of these sections, so this rule is fixed, and must not follow `readHeading`. */
const SECTION_START = /\n(?= {0,3}#{1,6}\s|%% kanban:settings)/;

export function shortHash(hash: string): string {
  return hash.slice(0, 8);
}

export function versionOf(text: string | null, withSections: boolean): Version {
  if (text === null) return { hash: ABSENT };
  const plain = plainText(text);
  const sections = withSections ? sectionsOf(plain).map(markOf).join(' ') : undefined;
  return { hash: textHash(text), gist: shortHash(textHash(plain)), sections };
}

/** Whether each old section is still there, in its order, with at most something added to its end. */
export function onlyAddsTo(sections: string, text: string): boolean {
  const marks = sections.split(' ');
  const fresh = sectionsOf(plainText(text));
  // No append reaches above the first heading.
  if (marks.length > 1 && markOf(fresh[0] ?? '') !== marks[0]) return false;
  let found = 0;
  for (const section of fresh) {
    const mark = marks[found] ?? '';
    if (markOf(section.slice(0, parseInt(mark))) === mark) found++;
    if (found === 0) return false;
  }
  return found === marks.length;
}

function plainText(text: string): string {
  const plain = withoutBom(text).replace(/\r\n?/g, '\n');
  const block = findPropertiesBlock(plain);
  if (!block) return plain.trimEnd();
  const read = freshnessReader();
  const kept = block.source.replace(/^["']?([\w -]+)["']?:.*\n/gm, (line, name: string) =>
    read({ [name]: '' }).changed ? '' : line,
  );
  const body = plain.slice(block.bodyStart);
  return (kept ? `---\n${kept}---\n${body}` : body).trimEnd();
}

/** The first is what stands above the first heading. Appends move blank lines, so those do not count. */
function sectionsOf(plain: string): string[] {
  const lines = plain.split('\n').map((line) => line.trimEnd());
  return ['', ...lines.filter(Boolean)].join('\n').split(SECTION_START);
}

function markOf(section: string): string {
  return `${section.length}.${textHash(section).slice(0, 6)}`;
}
