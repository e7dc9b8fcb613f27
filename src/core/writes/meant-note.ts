import { SignoffError } from '../base/errors';
import { comparablePath, isMarkdown, nameOf, parentOf, titleOf } from '../base/paths';
import { toPlainForms } from '../base/text/normalize';
import { routeOf } from '../vault/config/rights';
import { routeNamed } from '../vault/config/route';
import { isInSystemFolder } from '../vault/config/system-folders';
import type { Context } from '../vault/context';
import { destinationAt, destinationOf, type Destination } from './destination';

/**
 * Resolves a target that names a note which should be there. As for `read`, a title, a wikilink or a leading number stands
 * for the one note that fits. Taken literally it would make a stub, which would then hide the real note.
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
  const [meant, ...others] = notesCalled(titleOf(path), notes);
  if (meant && others.length > 0)
    throw new SignoffError('invalid-input', (t) => t.changes.severalNotes(target, [meant, ...others]));
  if (!meant && linked) throw new SignoffError('not-found', (t) => t.files.missing(path));
  return meant ? destinationAt(context, meant) : literal;
}

function notesCalled(name: string, notes: readonly string[]): string[] {
  const plain = (text: string) => comparablePath(toPlainForms(text));
  const wanted = plain(name);
  const titled = notes.filter((path) => plain(titleOf(path)) === wanted);
  if (titled.length > 0 || !/^\d{1,3}$/.test(wanted)) return titled.sort();
  return notes.filter((path) => /^\d+(?:\.\d+)*/.exec(plain(nameOf(path)))?.[0] === wanted).sort();
}
