import { isMarkdown, isWithin, parentOf, titleOf } from '../../base/paths';
import { toComposed } from '../../base/text/normalize';
import type { VaultTree } from '../../markdown/note-index';
import { isInstructionFile } from '../../vault/config/instruction-files';
import type { Context } from '../../vault/context';

export interface Mention {
  readonly before: string;
  readonly after: string;
  readonly isImport: boolean;
}

export function instructionsIn(tree: VaultTree): string[] {
  return tree.files.filter((path) => parentOf(path) === '' && isInstructionFile(path));
}

export async function textOf({ files }: Context, source: string): Promise<string> {
  return toComposed((await files.read(source).catch(() => null)) ?? '').replaceAll('%20', ' ');
}

/** Finds where a text names a path: whole, from its own folder, or as a wikilink. A folder needs a slash or backticks. */
export function mentionsOf(text: string, path: string, source: string): Mention[] {
  const base = parentOf(source);
  const paths = [path, ...(base !== '' && isWithin(path, base) ? [path.slice(base.length + 1)] : [])];
  const spellings = isMarkdown(path)
    ? [...paths, `[[${titleOf(path)}`, `[[${path.slice(0, -'.md'.length)}`]
    : paths.flatMap((each) => [`${each}/`, `\`${each}\``]);
  return spellings.flatMap((spelling) => {
    const mentions = [];
    for (let at = text.indexOf(spelling); at >= 0; at = text.indexOf(spelling, at + 1)) {
      const before = text.slice(Math.max(0, at - 80), at).replace(/\.\/$/, '');
      const after = text.slice(at + spelling.length, at + spelling.length + 80);
      const isWhole = spelling.startsWith('[[')
        ? /^[\]|#]/.test(after)
        : !/[\w/-]$/.test(before) && !(spelling.endsWith('/') && /^[\p{L}\p{N}_]/u.test(after));
      if (!isWhole) continue;
      mentions.push({
        before: before.replace(/(?:\[[^[\]]*\]\(<?|[`*"]+)$/, ''),
        after: after.replace(/^(?:[^[\]]*\]\]|[`*")>]+)/, '').split('\n')[0] ?? '',
        isImport: /(?:^|\s)@$/.test(before),
      });
    }
    return mentions;
  });
}
