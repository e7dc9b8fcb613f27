import { comparablePath, isMarkdown, titleOf } from '../../base/paths';
import { toPlainForms } from '../../base/text/normalize';
import type { Properties } from '../../markdown/note-index';

const LEADING_NUMBER = /^\d+(?:\.\d+)*/;

interface Naming {
  readonly aliasesOf: (path: string) => readonly string[];
  /** Strips a name of all that may be left out or typed otherwise. */
  readonly loosely: (name: string) => string;
}

/** Finds the files that a name fits in the surest way in which it fits any. Aliases are asked for only when needed. */
export function filesFitting(
  name: string,
  files: readonly string[],
  { aliasesOf, loosely }: Naming,
): string[] {
  const [wanted, loose] = [sameWidth(name), loosely(name.replace(/\.md$/i, ''))];
  const ending = `/${wanted}`;
  const isLoosely = (other: string) => loose !== '' && loosely(other) === loose;
  const numberOf = (path: string) => LEADING_NUMBER.exec(sameWidth(titleOf(path)))?.[0];
  const ways: ((path: string) => boolean)[] = [
    (path) => [ending, `${ending}.md`].some((each) => `/${sameWidth(path)}`.endsWith(each)),
    (path) => aliasesOf(path).some((alias) => sameWidth(alias.trim()) === wanted),
    (path) => isMarkdown(path) && endsWithNumber(path, ending),
    (path) => isMarkdown(path) && /^\d+$/.test(wanted) && Number(numberOf(path)) === Number(wanted),
    (path) => isLoosely(titleOf(path)) || aliasesOf(path).some(isLoosely),
    (path) => isLoosely(sameWidth(titleOf(path)).replace(/^\d+(?:\.\d+)*(?=[\s|_.、-])[\s|_.、-]+/, '')),
  ];
  for (const fits of ways) {
    const found = files.filter(fits);
    if (found.length > 0) return found;
  }
  return [];
}

/** The other names that a note's properties give it. */
export function namesIn(properties: Properties): string[] {
  return Object.entries(properties)
    .filter(([key]) => /^(?:title|alias|aliases)$/i.test(key))
    .flatMap(([, value]) => [value].flat())
    .flatMap((value) => (typeof value === 'string' || typeof value === 'number' ? String(value) : []));
}

/** `06` and `Guides/06` both fit `Guides/06｜学习资产.md`, but not `Guides/061.md`. */
function endsWithNumber(path: string, ending: string): boolean {
  const comparable = `/${sameWidth(path)}`;
  const nameStart = comparable.lastIndexOf('/') + 1;
  const number = LEADING_NUMBER.exec(comparable.slice(nameStart))?.[0];
  return number !== undefined && (comparable.slice(0, nameStart) + number).endsWith(ending);
}

function sameWidth(name: string): string {
  return comparablePath(toPlainForms(name));
}
