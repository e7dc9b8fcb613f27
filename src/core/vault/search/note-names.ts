import { distance } from 'fastest-levenshtein';
import { toPlainForms } from '../../base/text/normalize';
import { comparablePath, compareText, isMarkdown, titleOf } from '../../base/vault/paths';
import type { ControlPlane } from '../config/control-plane';
import { simplifiedName } from '../layout/similar-names';
import type { Contents } from './corpus';
import { isOutOfReach } from './reach';
import { searchKey } from './search-key';
import { standingsIn } from './standing';

const LEADING_NUMBER = /^\d+(?:\.\d+)*/;
const MAX_NEAR = 5;

/** The files that fit a name best. More than one is a real tie. */
export function filesCalled(name: string, contents: Contents, control: ControlPlane): string[] {
  const files = reachable(contents, control);
  const standings = standingsIn(contents, control);
  for (const fits of waysToFit(name, contents)) {
    const found = files.filter(fits);
    if (found.length === 0) continue;
    const preferences = [
      (path: string) => !path.includes('/'),
      isMarkdown,
      (path: string) => !standings.of(path).isHeldBack && !standings.of(path).isInOwnPlace,
    ];
    return preferences
      .reduce((left, isPreferred) => (left.some(isPreferred) ? left.filter(isPreferred) : left), found)
      .sort(compareText);
  }
  return [];
}

/** From the surest to the loosest. Only the second has to read the notes. */
function waysToFit(name: string, contents: Contents): ((path: string) => boolean)[] {
  const [wanted, loose] = [sameWidth(name), loosely(name.replace(/\.md$/i, ''))];
  const [ending, aliasKey] = [`/${wanted}`, searchKey(name).split(/['"\\ ]/)[0] ?? ''];
  const aliasesOf = (path: string) => {
    const note = isMarkdown(path) ? contents.note(path) : undefined;
    return note?.namesKey.includes(aliasKey) ? note.names : [];
  };
  const isLoosely = (other: string) => loose !== '' && loosely(other) === loose;
  const numberOf = (path: string) => LEADING_NUMBER.exec(sameWidth(titleOf(path)))?.[0];
  return [
    (path) => [ending, `${ending}.md`].some((each) => `/${sameWidth(path)}`.endsWith(each)),
    (path) => aliasesOf(path).some((alias) => sameWidth(alias.trim()) === wanted),
    (path) => isMarkdown(path) && endsWithNumber(path, ending),
    (path) => isMarkdown(path) && /^\d+$/.test(wanted) && Number(numberOf(path)) === Number(wanted),
    (path) => isLoosely(titleOf(path)) || aliasesOf(path).some(isLoosely),
    (path) => isLoosely(sameWidth(titleOf(path)).replace(/^\d+(?:\.\d+)*(?=[\s|_.、-])[\s|_.、-]+/, '')),
  ];
}

/** `06` and `Guides/06` both fit `Guides/06｜学习资产.md`, but not `Guides/061.md`. */
function endsWithNumber(path: string, ending: string): boolean {
  const comparable = `/${sameWidth(path)}`;
  const nameStart = comparable.lastIndexOf('/') + 1;
  const number = LEADING_NUMBER.exec(comparable.slice(nameStart))?.[0];
  return number !== undefined && (comparable.slice(0, nameStart) + number).endsWith(ending);
}

/** For a name that fits nothing: those that hold it, and those a few slips away. */
export function filesNear(name: string, contents: Contents, control: ControlPlane): string[] {
  const wanted = loosely(titleOf(name));
  if (wanted === '') return [];
  return reachable(contents, control)
    .map((path) => ({ path, title: loosely(titleOf(path)) }))
    .map(({ path, title }) => ({ path, isPart: title.includes(wanted), edits: distance(title, wanted) }))
    .filter(({ isPart, edits }) => isPart || edits <= wanted.length / 3)
    .sort((a, b) => a.edits - b.edits || compareText(a.path, b.path))
    .slice(0, MAX_NEAR)
    .map(({ path }) => path);
}

function reachable({ files }: Contents, control: ControlPlane): string[] {
  return files.filter((path) => !isOutOfReach(control, path));
}

function sameWidth(name: string): string {
  return comparablePath(toPlainForms(name));
}

/** Also without accents, spacing, punctuation and emoji. */
function loosely(name: string): string {
  return searchKey(simplifiedName(name).replaceAll('|', ''));
}
