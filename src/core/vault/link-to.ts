import type { Ports } from './ports';

/**
 * Makes a link that opens a file on any device where the vault has this name. Brackets are encoded, since chat apps end
 * a link at one.
 */
export function linkTo({ vaultName }: Pick<Ports, 'vaultName'>, path: string): string {
  const encode = (text: string) =>
    encodeURIComponent(text).replace(
      /[()'!*]/g,
      (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`,
    );
  return `obsidian://open?vault=${encode(vaultName)}&file=${encode(path)}`;
}
