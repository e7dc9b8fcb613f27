import { isObject } from '../../base/json';
import { comparablePath, isHidden, nameOf } from '../../base/paths';
import { splice, type Span } from '../../base/text/splice';
import type { ControlPlane } from './control-plane';
import { mayHoldOwnFiles } from './system-folders';

/** What agents get in place of an excluded path. */
export const WITHHELD = '[excluded]';

/** Text between the marks that surround a path in notes, JSON and messages. */
const STRETCH = /(?:[^`"|\r\n[\]]|\[(?!\[)|\](?!\]))+/g;
const EXTENSION = /\.[a-z][a-z0-9]{0,7}\b/gi;
const LONGEST_PATH = 300;
/** Up to version 0.2.0 the name began with the id. */
const PROPOSAL_NAME = /^proposal-| \(proposal [\w-]+\)/;
const PATH_FIELDS = ['path', 'paths', 'target'];

/** Whether the map keeps anything from agents, or may do so. */
export function hasExclusions({ exclude, areExclusionsKnown }: ControlPlane): boolean {
  return exclude.length > 0 || !areExclusionsKnown;
}

/** Whether a path's very name is private. Dot folders are out of reach too, but their names are no secret. */
export function isPrivate(control: ControlPlane, path: string): boolean {
  return path !== '' && !isHidden(path) && control.isExcluded(path);
}

/** Whether a file is the note of a proposal, whose name repeats that of the note which it would change. */
export function isProposalNote({ folders }: ControlPlane, path: string): boolean {
  return PROPOSAL_NAME.test(nameOf(path)) && mayHoldOwnFiles(folders, path);
}

export function namesExcluded(control: ControlPlane, text: string): boolean {
  return excludedSpans(control, text).length > 0;
}

/**
 * Replaces each excluded path in a text or a JSON value. A path stays if the reader has it anyway: as a rule of the
 * map, or in `request`.
 */
export function withholdExcluded<Value>(control: ControlPlane, value: Value, request = ''): Value {
  if (!hasExclusions(control)) return value;
  const known = comparablePath([request, ...control.exclude].join('\n'));
  const isNew = (path: string) => !known.includes(comparablePath(path).replace(/\.md$/, ''));
  const withhold = (member: unknown, field = ''): unknown => {
    if (Array.isArray(member)) return member.map((item) => withhold(item, field));
    if (isObject(member))
      return Object.fromEntries(Object.entries(member).map(([name, each]) => [name, withhold(each, name)]));
    if (typeof member !== 'string') return member;
    if (PATH_FIELDS.includes(field)) return isPrivate(control, member) && isNew(member) ? WITHHELD : member;
    const spans = excludedSpans(control, member).filter(({ start, end }) => isNew(member.slice(start, end)));
    return splice(
      member,
      spans.map((span) => ({ ...span, text: WITHHELD })),
    );
  };
  return withhold(value) as Value;
}

/**
 * Finds excluded paths in free text. Names hold spaces, so each word is tried as the start of a path that ends with the
 * next extension, or else with the stretch. The disk is not asked, since a deleted note's name is as private.
 */
function excludedSpans({ prohibitions }: ControlPlane, text: string): Span[] {
  const exclusions = prohibitions.filter(({ source }) => source === 'exclude');
  const isExcluded = (written: string) => {
    const path = comparablePath(written.replaceAll('\\', ''));
    return /[./]/.test(path) && exclusions.some(({ matches }) => matches(path));
  };
  const spans: Span[] = [];
  for (const { 0: stretch, index } of exclusions.length > 0 ? text.matchAll(STRETCH) : []) {
    const ends = [...stretch.matchAll(EXTENSION)].map((match) => match.index + match[0].length);
    let passed = 0;
    for (const end of /[./]/.test(stretch) ? [...ends, stretch.trimEnd().length] : []) {
      const start = startsIn(stretch, passed, end).find((at) => isExcluded(stretch.slice(at, end)));
      if (start !== undefined) spans.push({ start: index + start, end: index + end });
      passed = end;
    }
  }
  return spans;
}

/** Where a vault path may start: at a word, or at any folder of a path that begins outside the vault. */
function startsIn(text: string, from: number, end: number): number[] {
  const starts: number[] = [];
  let isOutside = false;
  for (let at = Math.max(from, end - LONGEST_PATH); at < end; at++) {
    const startsWord = at === 0 || /[\s([{'=:,“（：，、]/.test(text.charAt(at - 1));
    isOutside ||= startsWord && /^[.~]{0,2}\//.test(text.slice(at, at + 3));
    if (startsWord || (isOutside && text[at - 1] === '/')) starts.push(at);
  }
  return starts;
}
