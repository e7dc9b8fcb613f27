import { SignoffError } from '../base/errors';
import { comparablePath, isMarkdown, nameOf, parentOf, titleOf } from '../base/paths';
import { toComposed } from '../base/text/normalize';
import { routeOf } from '../vault/config/rights';
import { routeNamed } from '../vault/config/route';
import { isInSystemFolder } from '../vault/config/system-folders';
import type { Context } from '../vault/context';
import { filesFitting, namesIn } from '../vault/layout/fitting-names';
import { marksIn, numbersIn, simplifiedName } from '../vault/layout/similar-names';
import { destinationAt, destinationOf, type Destination } from './destination';

/** A year or a day at the start of a name is no leading number. */
const DATED = /^(?:(?:19|20)\d\d(?!\d)|\d+-\d)/;

/**
 * Resolves a target that names a note which should be there. As for `read`, a title, an alias, a wikilink or a leading number
 * stands for the one note that fits. Taken literally it would make a stub, which would then hide the real note.
 */
export async function existingOrNew(context: Context, target: string): Promise<Destination> {
  const { control, files } = context;
  const linked = /^\[\[([^[\]#|]+)(?:\|[^[\]]*)?\]\]$/.exec(target)?.[1];
  const literal = await destinationOf(context, linked ?? target);
  const { path } = literal;
  const isExact = /\.md$/i.test(target) || routeNamed(control.routes, target) !== undefined;
  if (isExact || routeOf(context, path)?.name === 'daily' || (await files.locate(path)).kind) return literal;

  // A path whose folder is neither routed nor there may be the end of a longer one.
  const folder = routeOf(context, path) || (await files.locate(parentOf(path))).kind ? parentOf(path) : '';
  const ending = comparablePath(`/${parentOf(path)}`);
  const isInPlace = (each: string) =>
    folder ? parentOf(each) === folder : ending === '/' || comparablePath(parentOf(each)).endsWith(ending);
  const notes = (await files.list(folder)).files.filter(
    (each) =>
      isMarkdown(each) &&
      isInPlace(each) &&
      !control.isExcluded(each) &&
      !isInSystemFolder(control.folders, each),
  );
  // A title goes before any alias, and finding those means reading every note.
  const isTitle = notes.some((each) => comparablePath(nameOf(each)) === comparablePath(path));
  const index = parentOf(path) === '' && !isTitle ? await context.index() : undefined;
  const aliasesOf = (each: string) => namesIn(index?.notes.get(each)?.properties ?? {});
  const [meant, ...others] = notesCalled(path.replace(/\.md$/i, ''), notes, aliasesOf);
  if (meant && others.length > 0)
    throw new SignoffError('invalid-input', (t) => t.changes.severalNotes(target, [meant, ...others]));
  if (!meant && linked) throw new SignoffError('not-found', (t) => t.files.missing(path));
  return meant ? destinationAt(context, meant) : literal;
}

/** Stricter than for `read`, since a write to the wrong note does harm: accents, numbers, symbols and dates all count. */
function notesCalled(
  name: string,
  notes: readonly string[],
  aliasesOf: (path: string) => string[],
): string[] {
  const loosely = (other: string) => {
    const simplified = simplifiedName(toComposed(other));
    return simplified && [simplified, numbersIn(other), marksIn(name) && marksIn(other)].join('/');
  };
  const isSpeltOut = (path: string) =>
    [titleOf(path), ...aliasesOf(path)].some((each) => loosely(each) === loosely(nameOf(name)));
  const candidates = notes.filter((path) => !DATED.test(nameOf(path)) || isSpeltOut(path));
  return filesFitting(name, candidates, { aliasesOf, loosely }).sort();
}
