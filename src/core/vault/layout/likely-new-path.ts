import { extensionOf, nameOf, parentOf } from '../../base/paths';
import type { VaultTree } from '../../markdown/note-index';
import { bareName } from './folder-meanings';

/** Every folder may have one of these, so one elsewhere is another file. */
const COMMON_NAME = /^_?(?:readme|index|notes?|log|agents|claude|skill)(?:\.md)?$/i;

export function isCommonName(name: string): boolean {
  return COMMON_NAME.test(name);
}

/** Where a file or folder that is gone probably is now. Nothing, when two places are equally likely. */
export function likelyNewPath(
  gone: string,
  tree: VaultTree,
  isCandidate: (path: string) => boolean,
): string | undefined {
  const extension = extensionOf(gone);
  const isFile = /^[a-z]{2,6}$/.test(extension);
  const lower = gone.toLowerCase();
  const isRespelled = (path: string) =>
    path.length >= gone.length &&
    path.length <= lower.length + 3 &&
    [lower, `${lower}.md`].includes(path.toLowerCase());
  const respelled = [...tree.folders.filter(isRespelled), ...tree.files.filter(isRespelled)];
  if (respelled.length > 0) return respelled.sort()[0];

  const name = looseName(gone);
  // A cheap sieve, since every name is asked: these letters would still be in a loose name, and are not in this one.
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

/** Without numbering and emoji, but with any year: "2025 Plan" did not become "2026 Plan". */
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
