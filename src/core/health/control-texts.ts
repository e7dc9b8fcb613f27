import { isMarkdown } from '../base/vault/paths';
import { routeNamed } from '../vault/config/route';
import { canonicalPath, isControlFile } from '../vault/config/write-rule';
import type { Context } from '../vault/context';

export async function readControlTexts({ control, files }: Context): Promise<Map<string, string>> {
  const inRoot = (await files.listRoot()).filter((name) => isControlFile(control, name));
  const paths = [...inRoot, routeNamed(control.routes, 'startup')?.path ?? '', canonicalPath(control)];
  const texts = new Map<string, string>();
  for (const path of new Set(paths.filter(isMarkdown))) {
    // `unreadable-file` reports one that cannot be read.
    const text = await files.read(path).catch(() => null);
    if (text !== null) texts.set(path, text);
  }
  return texts;
}
