import { sha256Hex } from '../../../src/core/base/hash';
import { membersOf, type JsonObject } from '../../../src/core/base/json';
import { withoutAccents } from '../../../src/core/base/text/normalize';
import { SERVER_PREFIX } from '../clients/client';
import { wordsOf, type Argv } from '../clients/quoting';
import { itemsOf, valueAt, type Key } from './config/format';

/** An entry that runs this command for this vault, wherever node and the command were when it was written. */
export interface OurEntry {
  readonly keys: readonly Key[];
  readonly value: JsonObject;
  readonly argv: Argv;
}

export function ourServer(data: unknown, keys: readonly string[], vault: string): OurEntry | undefined {
  return ourEntry(data, keys, 'mcp', vault);
}

/** `keys` lead to an event's list, which holds hooks or groups of them. */
export function ourHook(data: unknown, keys: readonly string[], vault: string): OurEntry | undefined {
  return itemsOf(valueAt(data, keys))
    .flatMap((item, at): Key[][] => [
      [...keys, at],
      ...itemsOf(membersOf(item).hooks).map((_, inGroup) => [...keys, at, 'hooks', inGroup]),
    ])
    .map((place) => ourEntry(data, place, 'hook', vault))
    .find((entry) => entry !== undefined);
}

/** The keys of what to remove: the hook's whole group, or only the hook if the user has added others to the group. */
export function removablePartOf(data: unknown, { keys }: OurEntry): readonly Key[] {
  const isAlone = typeof keys.at(-3) === 'number' && itemsOf(valueAt(data, keys.slice(0, -1))).length === 1;
  return isAlone ? keys.slice(0, -2) : keys;
}

function ourEntry(data: unknown, keys: readonly Key[], verb: string, vault: string): OurEntry | undefined {
  const value = membersOf(valueAt(data, keys));
  const { command, args } = value;
  const words =
    typeof command === 'string' && args === undefined ? wordsOf(command) : [command, args ?? []].flat();
  if (!words.every((word) => typeof word === 'string')) return undefined;
  const [node = '', script = '', first, ...rest] = words;
  const named = rest.includes('--vault') ? rest[rest.indexOf('--vault') + 1] : undefined;
  const isOurs =
    /[\\/]signoff\.js$/.test(script) &&
    first === verb &&
    [vault, vault.replaceAll('\\', '/')].includes(named ?? '');
  return isOurs ? { keys, value, argv: [node, ...words.slice(1)] } : undefined;
}

/** Clients put the server's name before each tool's, and models take only 64 ASCII characters for both. */
const MAX_SLUG = 20;

/**
 * The names that a vault's server may have: the folder's name, or if that is taken, the same with a hash of its path.
 */
export function serverNames(vault: string): string[] {
  const folder = vault.split(/[\\/]/).at(-1) ?? '';
  const words = withoutAccents(folder)
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .match(/[a-z\d]+/g);
  const slug = words?.join('-').slice(0, MAX_SLUG).replace(/-$/, '') ?? 'vault';
  return [SERVER_PREFIX + slug, `${SERVER_PREFIX}${slug}-${sha256Hex(vault).slice(0, 6)}`];
}
