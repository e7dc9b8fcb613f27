import type * as Api from 'obsidian';
import type { App } from '../app';
import { Notice } from '../ui/notice';

/** Guess: `+` is not a space. A name without a value is `true`, as the typings have it. */
function parametersOf(query: string): Record<string, string> {
  const pairs = query
    .split('&')
    .filter(Boolean)
    .map((pair) => {
      const [name = '', ...value] = pair.split('=').map(decodeURIComponent);
      return [name, value.length > 0 ? value.join('=') : 'true'] as const;
    });
  return Object.fromEntries(pairs);
}

/** Hands an `obsidian://` address to its plugin. Guess: `vault` chooses the window, and is not passed on. */
export function openUrl(app: App, url: string): void {
  const [, action, query = ''] = /^obsidian:\/\/([^?#]*?)\/?(?:\?([^#]*))?(?:#.*)?$/.exec(url) ?? [];
  if (action === undefined) throw new Error(`${url} is not an obsidian:// address.`);
  const { vault = app.vault.getName(), ...parameters } = parametersOf(query);
  const handle = app.protocolHandlers.get(action);
  const data: Api.ObsidianProtocolData = { ...parameters, action };
  if (vault !== app.vault.getName()) new Notice(`Vault "${vault}" not found.`);
  else if (!handle) new Notice(`Unrecognized URI action "${action}".`);
  else handle(data);
}
