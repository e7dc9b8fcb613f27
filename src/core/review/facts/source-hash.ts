import { jsonHash, sha256Hex } from '../../base/hash';
import { isMarkdown } from '../../base/paths';
import { withoutBom } from '../../base/text/decode';
import { toComposed, toPlainCaseless } from '../../base/text/normalize';
import type { Heading } from '../../markdown/blocks/headings';
import { sectionOf, type HeadingRules } from '../../markdown/blocks/section';
import { readDate } from '../../markdown/dates/read-date';
import { freshnessReader } from '../../markdown/properties/freshness-properties';
import { readProperties } from '../../markdown/properties/read-properties';

export interface SourceContent {
  readonly hash: string;
  /** The day in the source's last-changed property. An ambiguous date is read as the earlier day. */
  readonly changedOn?: string;
}

const HASH_DIGITS = 8;
const LINK_TARGET = /\[\[[^\]\n]{0,300}\]\]|\]\([^):\n]{0,300}\)/g;

/** Stored hashes depend on which section is found and where it begins, so these rules are fixed. */
const RULES_FOR_HASH: HeadingRules = { read: readHeadingForHash, spellings: [toComposed, toPlainCaseless] };

export function sourceHash(text: string): string {
  return sha256Hex(text).slice(0, HASH_DIGITS);
}

/**
 * Hashes a source, ignoring changes that leave its meaning alone: line endings and Unicode form (a sync), spacing and
 * the layout of properties (a formatter), link targets (a rename), and the dates of its last change or review. The hash
 * is stored in people's notes, so the same text must give the same hash in every release.
 */
export function sourceContentOf(path: string, stored: string, heading?: string): SourceContent {
  const text = toComposed(withoutBom(stored).replaceAll('\r\n', '\n'));
  if (!isMarkdown(path)) return { hash: sourceHash(text.trimEnd()) };

  const bare = text.replace(LINK_TARGET, (link) => (link.startsWith('[') ? '[[link]]' : ']()'));
  const { properties, bodyStart, damage } = readProperties(bare);
  const { changed = [], verified = [], reviewAfter = [] } = freshnessReader()(properties);
  const dated = new Set([...changed, ...verified, ...reviewAfter].map(({ name }) => name));
  const others = Object.fromEntries(Object.entries(properties).filter(([name]) => !dated.has(name)));
  const said = sectionIn(bare, heading) ?? `${jsonHash(others)}\n${bare.slice(damage ? 0 : bodyStart)}`;
  return {
    hash: sourceHash(said.replace(/\| *:?-+:? *(?=\|)/g, '|-').replace(/\s+/g, '')),
    changedOn: readDate(changed.map(({ value }) => value))?.earliest,
  };
}

function sectionIn(note: string, heading: string | undefined): string | undefined {
  if (!heading) return undefined;
  try {
    const { start, end } = sectionOf(note, heading.replaceAll('#', ' > '), '', RULES_FOR_HASH);
    return note.slice(start, end).replace(/^.*/, '');
  } catch {
    // The link is to a block, or its heading is missing or ambiguous, so the whole note is hashed instead.
    return undefined;
  }
}

function readHeadingForHash(line: string): Heading | undefined {
  const [, marks, rest = ''] = /^ {0,3}(#{1,6})(?:[ \t](.*))?$/.exec(line) ?? [];
  return marks ? { level: marks.length, title: rest.trim().replace(/ #{1,6}$/, '') } : undefined;
}
