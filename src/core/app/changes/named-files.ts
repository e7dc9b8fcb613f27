import { addTo } from '../../base/groups';
import { comparablePath, nameOf, parentOf } from '../../base/paths';
import type { ChangedFile } from '../../history/sets/change-sets';

/**
 * Finds the files that an agent's account names: by an ending of the path, or by the folder with a slash. The longest names
 * are taken first, so that `concepts/index` and `Hot Cache` do not also name every `index` and `hot`.
 */
export function filesNamedIn(account: readonly string[], files: readonly ChangedFile[]): Set<ChangedFile> {
  const [byName, byFolder] = [new Map<string, ChangedFile[]>(), new Map<string, ChangedFile[]>()];
  for (const file of files)
    for (const path of [file.path, file.from ?? []].flat().map(comparablePath)) {
      const names = path.replace(/\.[^./]+$/, '').split('/');
      for (const at of names.keys()) addTo(byName, names.slice(at).join('/'), file);
      if (parentOf(path)) addTo(byFolder, `${nameOf(parentOf(path))}/`, file);
    }

  let text = comparablePath(account.join('\n').replaceAll('\\', '/') + '\n');
  const named = new Set<ChangedFile>();
  const take = (name: string, meant: readonly ChangedFile[], goesOn: RegExp) => {
    for (let at = text.indexOf(name); name && at >= 0; at = text.indexOf(name, at + 1)) {
      const end = at + name.length;
      if (/[a-z\d]/.test(text.charAt(at - 1)) || goesOn.test(text.slice(end, end + 2))) continue;
      for (const file of meant) named.add(file);
      text = text.slice(0, at) + '0'.repeat(name.length) + text.slice(end);
    }
  };
  for (const [name, meant] of [...byName].sort(([a], [b]) => b.length - a.length))
    take(name, meant, /^[a-z\d/]/);
  for (const [name, meant] of byFolder) take(name, meant, /^[\p{L}\p{N}]/u);
  return named;
}
