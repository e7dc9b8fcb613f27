import type { Ports } from './ports';

/** Opens a file in Obsidian on any device where the vault has this name. Chat apps end a link at a bracket. */
export function linkTo({ vaultName }: Pick<Ports, 'vaultName'>, path: string): string {
  const encode = (text: string) =>
    encodeURIComponent(text).replace(
      /[()'!*]/g,
      (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`,
    );
  return `obsidian://open?vault=${encode(vaultName)}&file=${encode(path)}`;
}
