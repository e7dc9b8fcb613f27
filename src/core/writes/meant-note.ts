import { SignoffError } from '../base/errors';
import { isMarkdown, joinPath, parentOf, titleOf } from '../base/paths';
import { toPlainForms } from '../base/text/normalize';
import { routeOf } from '../vault/config/rights';
import type { Context } from '../vault/context';

/**
 * `read` takes `[[Plan]]`, `Plan#Goals` and `06` for notes of other names. A write that took them as they stand would make
 * a stub, which then hides the real note.
 */
export async function checkIsNew(context: Context, path: string, isCreation: boolean): Promise<void> {
  const [folder, title] = [parentOf(path), titleOf(path)];
  if (/\[\[.*\]\]/.test(path)) throw new SignoffError('invalid-input', (t) => t.changes.isLink(path));
  if (isCreation) return;

  const beforeHeading = title.includes('#')
    ? await context.files.locate(joinPath(folder, `${title.split('#')[0]?.replace(/\.md$/, '')}.md`))
    : undefined;
  const meant = beforeHeading?.kind === 'file' ? beforeHeading.path : await numberedLike(context, path);
  if (meant) throw new SignoffError('not-found', (t) => t.changes.meantAnother(path, meant));
}

async function numberedLike(context: Context, path: string): Promise<string | undefined> {
  const [folder, number] = [parentOf(path), toPlainForms(titleOf(path))];
  if (!/^\d{1,3}$/.test(number) || routeOf(context, path)?.name === 'daily') return undefined;
  return (await context.files.list(folder)).files.find(
    (each) =>
      parentOf(each) === folder &&
      isMarkdown(each) &&
      !context.control.isExcluded(each) &&
      /^\d+/.exec(toPlainForms(titleOf(each)))?.[0] === number,
  );
}
