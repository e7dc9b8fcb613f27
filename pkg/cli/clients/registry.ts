import { SignoffError } from '../../../src/core/base/errors';
import { claude } from './claude';
import { claudeDesktop } from './claude-desktop';
import type { Client, ClientKind } from './client';
import { codex } from './codex';
import { cursor } from './cursor';
import { gemini } from './gemini';
import { hermes } from './hermes';
import { hookEventsOf, type HookEvent } from './hook-protocol';
import { programsOnPath, type UserMachine } from './machine';
import { opencode } from './opencode';
import type { Argv } from './quoting';

/** In the order in which install and doctor list them. */
export const CLIENT_KINDS: readonly ClientKind[] = [
  hermes,
  claude,
  claudeDesktop,
  codex,
  gemini,
  opencode,
  cursor,
];

/** The names that `signoff hook` takes. */
export const HOOK_CLIENTS = CLIENT_KINDS.flatMap(({ name, hooks }) => (hooks ? name : [])).sort();

export function clientKindNamed(name: string | undefined): ClientKind | undefined {
  return CLIENT_KINDS.find((kind) => kind.name === name);
}

/** Every client and profile, whether or not it is on this machine. */
export function knownClients(machine: UserMachine, vault: string): Client[] {
  return CLIENT_KINDS.flatMap((kind) =>
    kind.find(machine, vault).map(({ hooksFile: file, ...setup }) => {
      const name = setup.profile ? `${kind.name}/${setup.profile}` : kind.name;
      const { hooks } = kind;
      if (!hooks || file === undefined) return { ...setup, kind, name };
      const entry = (event: HookEvent, argv: Argv) => hooks.entry(event, argv, machine);
      return { ...setup, kind, name, hooks: { file, events: hookEventsOf(hooks), entry } };
    }),
  );
}

export function isPresent(machine: UserMachine, { markerPaths, program }: Client): boolean {
  return (
    markerPaths.some((path) => machine.exists(path)) ||
    (program !== undefined && programsOnPath(machine, program).length > 0)
  );
}

/**
 * The names in `known` that the user's words select. `hermes` selects every profile, `hermes/default` only the default.
 */
export function namesAmong(known: readonly string[], words: readonly string[]): string[] {
  const named = words.flatMap((word) => {
    const wanted = nameForAlias(word.toLowerCase()) ?? word.toLowerCase();
    const found = known.filter((name) => [name, `${name}/default`, name.split('/')[0]].includes(wanted));
    if (found.length > 0) return found;
    throw new SignoffError(
      'invalid-input',
      () =>
        `There is no client "${word}". Choose from ${known.join(', ')}. For any other, see signoff install --print.`,
    );
  });
  return known.filter((name) => named.includes(name));
}

export function clientsNamed(clients: readonly Client[], words: readonly string[]): Client[] {
  const names = namesAmong(
    clients.map(({ name }) => name),
    words,
  );
  return clients.filter(({ name }) => names.includes(name));
}

/** The argument that selects this client without its other profiles. */
export function wordFor(name: string, clients: readonly Client[]): string {
  return clients.some((other) => other.name.startsWith(`${name}/`)) ? `${name}/default` : name;
}

/** The agent name of the client that an argument selects. */
export function agentNamed(word: string): string {
  return nameForAlias(word) ?? word.replace(/\/default$/, '');
}

function nameForAlias(word: string): string | undefined {
  return CLIENT_KINDS.find(({ aliases }) => aliases?.includes(word))?.name;
}
