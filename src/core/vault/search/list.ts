import { compareText, isWithin, parentOf } from '../../base/paths';
import { isProposalNote } from '../config/withhold';
import type { Context } from '../context';
import type { Located } from '../ports';
import { isOffLimits, locateAllowed, tellsOfExcluded } from './access';
import type { CorpusContents } from './corpus';
import { nextOffset, type Paging } from './paging';

export interface ListedFolder {
  readonly path: string;
  /** How many files it holds, at any depth. */
  readonly files: number;
}

export interface ListReply {
  readonly path: string;
  readonly folders: ListedFolder[];
  readonly files: string[];
  /** The number of folders and files together, which is also what `next` counts. */
  readonly total: number;
  readonly next: number | null;
}

/** Lists what lies directly in a folder, folders first. Given a file, it lists that file alone. */
export async function listFolder(
  context: Context,
  contents: CorpusContents,
  located: Located,
  page: Paging,
): Promise<ListReply> {
  const { path } = located;
  if (located.kind === 'file') return { path, folders: [], files: [path], total: 1, next: null };
  const isReachable = (each: string) => !isOffLimits(context.control, each);
  const isChild = (each: string) => parentOf(each) === path && isReachable(each);

  const folders = contents.folders.filter(isChild).map((each) => ({ path: each, real: each }));
  const files: string[] = [];
  for (const file of contents.files.filter(isChild))
    if (!(await isNameWithheld(context, file))) files.push(file);
  for (const link of contents.links.filter(isChild)) {
    const target = await locateAllowed(context, link).catch(() => undefined);
    if (target?.kind === 'file') files.push(link);
    if (target?.kind === 'folder') folders.push({ path: link, real: target.path });
  }

  folders.sort((a, b) => compareText(a.path, b.path));
  const entries = [...folders, ...files.sort(compareText)];
  const items = entries.slice(page.offset, page.offset + page.limit);
  const countIn = (folder: string) =>
    contents.files.filter((each) => isWithin(each, folder) && isReachable(each)).length;
  return {
    path,
    folders: items.flatMap((item) =>
      typeof item === 'string' ? [] : { path: item.path, files: countIn(item.real) },
    ),
    files: items.filter((item) => typeof item === 'string'),
    total: entries.length,
    next: nextOffset(page, entries.length),
  };
}

async function isNameWithheld({ control, files, withholds }: Context, path: string): Promise<boolean> {
  if (!withholds || !isProposalNote(control, path)) return false;
  const text = await files.read(path).catch(() => null);
  return text === null || tellsOfExcluded(control, text);
}
