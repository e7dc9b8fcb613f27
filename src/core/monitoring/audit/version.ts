import { textHash } from '../../base/hash';
import { withoutBom } from '../../base/text/decode';
import { freshnessReader } from '../../markdown/properties/freshness-properties';
import { findPropertiesBlock } from '../../markdown/properties/properties-block';

/** Stands in place of a hash when there is no such file. */
export const ABSENT = '-';

/** Hashes of a text, which are enough to tell later what kind of change it has had and do not give the text away. */
export interface Version {
  readonly hash: string;
  /**
   * A hash that leaves out the BOM, line ends and last-changed properties. The name is stored, in the plugin's local
   * storage.
   */
  readonly gist?: string;
  /** The length and hash of what stands under each heading. Only a note that may be appended to has them. */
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
  const sections = withSections ? sectionsOf(plain).map(sectionDigest).join(' ') : undefined;
  return { hash: textHash(text), gist: shortHash(textHash(plain)), sections };
}

/** Whether each old section is still there, in its order, with at most something added to its end. */
export function onlyAddsTo(sections: string, text: string): boolean {
  const digests = sections.split(' ');
  const fresh = sectionsOf(plainText(text));
  // No append reaches above the first heading.
  if (digests.length > 1 && sectionDigest(fresh[0] ?? '') !== digests[0]) return false;
  let found = 0;
  for (const section of fresh) {
    const digest = digests[found] ?? '';
    if (sectionDigest(section.slice(0, parseInt(digest))) === digest) found++;
    if (found === 0) return false;
  }
  return found === digests.length;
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

/**
 * Splits a text at its headings, the first part being what stands above them. Blank lines are dropped, since appends
 * move them.
 */
function sectionsOf(plain: string): string[] {
  const lines = plain.split('\n').map((line) => line.trimEnd());
  return ['', ...lines.filter(Boolean)].join('\n').split(SECTION_START);
}

function sectionDigest(section: string): string {
  return `${section.length}.${textHash(section).slice(0, 6)}`;
}
