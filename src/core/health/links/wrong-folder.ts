import { isRelative } from '../../markdown/links/link-syntax';

/** Where a target is right but for its folder, gives the parts of the two paths that differ. Many targets share those. */
export function wrongFolderOf(target: string, path: string): [written: string, real: string] | undefined {
  const [written, real] = [target.split('/'), path.replace(/\.md$/i, '').split('/')];
  let shared = 0;
  while (shared < written.length && written.at(-shared - 1) === real.at(-shared - 1)) shared++;
  if (shared === 0 || shared === written.length) return undefined;
  // What is left of a relative path, or of two that start alike, would not say where the files are.
  const end = isRelative(target) || written[0] === real[0] ? -1 : -shared;
  return [written.slice(0, end).join('/'), real.slice(0, end).join('/')];
}
