import type { Ports } from './ports';

/** The plugin's id, which is also the action of the `obsidian://` links that it opens. */
export const PLUGIN_ID = 'vault-signoff';

type Vault = Pick<Ports, 'vaultName'>;

/** Makes a link that opens a file on any device where the vault has this name. */
export function linkTo(vault: Vault, path: string): string {
  return linkWith(vault, 'open', { file: path });
}

/** Makes a link that opens the review of a record or a change set. Only the plugin can follow it. */
export function linkToReview(
  vault: Vault,
  target: { record: string } | Record<'set' | 'note' | 'hash', string>,
): string {
  return linkWith(vault, PLUGIN_ID, target);
}

/** Makes the links that an agent sends to the person: to a record's review, or to its note if the plugin is not on. */
export async function recordLinker(
  ports: Pick<Ports, 'vaultName' | 'files'>,
): Promise<(record: { id: string; path: string }) => string> {
  const isOn = (await ports.files.readSettings('community-plugins.json'))?.includes(`"${PLUGIN_ID}"`);
  return ({ id, path }) => (isOn ? linkToReview(ports, { record: id }) : linkTo(ports, path));
}

/** Brackets are encoded, since chat apps end a link at one. */
function linkWith({ vaultName }: Vault, action: string, fields: Readonly<Record<string, string>>): string {
  const encode = (text: string) =>
    encodeURIComponent(text).replace(
      /[()'!*]/g,
      (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`,
    );
  const query = Object.entries({ vault: vaultName, ...fields }).map(
    ([name, value]) => `${name}=${encode(value)}`,
  );
  return `obsidian://${action}?${query.join('&')}`;
}
