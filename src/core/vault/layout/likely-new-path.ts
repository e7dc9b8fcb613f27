import { extensionOf, nameOf, parentOf } from '../../base/paths';
import type { VaultTree } from '../../markdown/note-index';
import { bareName } from './folder-meanings';

/** Any folder may have a file with such a name, so finding one elsewhere does not mean that it moved. */
const COMMON_NAME =
  /^_?(?:readme|licen[sc]e|changelog|contributing|roadmap|todo|index|notes?|log|agents|claude|skill|(?:untitled|未命名|chưa đặt tên)(?: \d+)?)(?:\.md)?$/i;

export function isCommonName(name: string): boolean {
  return COMMON_NAME.test(name);
}

/** Guesses where a missing file or folder is now. Gives undefined when two paths are equally likely. */
export function likelyNewPath(
  gone: string,
  tree: VaultTree,
  isCandidate: (path: string) => boolean,
): string | undefined {
  const extension = extensionOf(gone);
  const isFile = /^[a-z]{2,6}$/.test(extension);
  const lower = gone.toLowerCase();
  const isSameName = (path: string) =>
    path.length >= gone.length &&
    path.length <= lower.length + 3 &&
    [lower, `${lower}.md`].includes(path.toLowerCase());
  const sameName = [...tree.folders.filter(isSameName), ...tree.files.filter(isSameName)];
  if (sameName.length > 0) return sameName.sort()[0];

  const name = looseName(gone);
  // A quick first test, since it runs on every name: one that has a letter which the wanted name lacks cannot match.
  const foreign = new RegExp(`(?![${name.replace(/[^a-z\u4e00-\u9fff]/gi, '')}])[a-z\\u4e00-\\u9fff]`, 'i');
  const namesakes = (isFile ? tree.files : tree.folders)
    .filter((path) => !foreign.test(nameOf(path).slice(0, -'.md'.length)))
    .filter((path) => !isFile || extensionOf(path) === extension)
    .filter((path) => looseName(path) === name)
    .filter(isCandidate);
  const renumbered = namesakes.filter((path) => loosePath(parentOf(path)) === loosePath(parentOf(gone)));
  const [first, second] = renumbered.length > 0 || isCommonName(nameOf(gone)) ? renumbered : namesakes;
  return second ? undefined : first;
}

/** Strips a name of numbering and emoji, but keeps any year, since "2026 Plan" is no new name for "2025 Plan". */
function looseName(path: string): string {
  return `${bareName(path) || nameOf(path)} ${
    nameOf(path)
      .match(/\d{4}[\d-]*/g)
      ?.join() ?? ''
  }`;
}

function loosePath(path: string): string {
  return path.split('/').map(looseName).join('/');
}
