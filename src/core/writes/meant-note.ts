import { SignoffError } from '../base/errors';
import { isMarkdown, parentOf, titleOf } from '../base/paths';
import { toComposed } from '../base/text/normalize';
import { routeOf } from '../vault/config/rights';
import { routeNamed } from '../vault/config/route';
import { isInSystemFolder } from '../vault/config/system-folders';
import type { Context } from '../vault/context';
import { filesFitting, namesIn } from '../vault/layout/fitting-names';
import { simplifiedName } from '../vault/layout/similar-names';
import { destinationAt, destinationOf, type Destination } from './destination';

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

  const folder = parentOf(path);
  const notes = (await files.list(folder)).files.filter(
    (each) =>
      isMarkdown(each) &&
      (folder === '' || parentOf(each) === folder) &&
      !control.isExcluded(each) &&
      !isInSystemFolder(control.folders, each),
  );
  const index = folder === '' ? await context.index() : undefined;
  const aliasesOf = (each: string) => namesIn(index?.notes.get(each)?.properties ?? {});
  // Accents count, since in Vietnamese they make another word.
  const loosely = (name: string) => simplifiedName(toComposed(name));
  const [meant, ...others] = filesFitting(path.replace(/\.md$/i, ''), notes, { aliasesOf, loosely })
    // A year is no leading number, or `2026` would be that year's only dated note.
    .filter((each) => !/^\d{4,}$/.test(titleOf(path)) || titleOf(each) === titleOf(path))
    .sort();
  if (meant && others.length > 0)
    throw new SignoffError('invalid-input', (t) => t.changes.severalNotes(target, [meant, ...others]));
  if (!meant && linked) throw new SignoffError('not-found', (t) => t.files.missing(path));
  return meant ? destinationAt(context, meant) : literal;
}
