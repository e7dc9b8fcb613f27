import { SignoffError } from '../../../src/core/base/errors';
import { claude } from './claude';
import { claudeDesktop } from './claude-desktop';
import type { Client } from './client';
import { codex } from './codex';
import { cursor } from './cursor';
import { gemini } from './gemini';
import { hermes } from './hermes';
import { programsOnPath, type UserMachine } from './machine';
import { opencode } from './opencode';

const ALIASES = new Map([
  ['claude-code', 'claude'],
  ['gemini-cli', 'gemini'],
]);

/** Whether or not they are on this machine. */
export function knownClients(machine: UserMachine, vault: string): Client[] {
  return [hermes, claude, claudeDesktop, codex, gemini, opencode, cursor].flatMap((find) =>
    find(machine, vault),
  );
}

export function isPresent(machine: UserMachine, { markerPaths: traces, program }: Client): boolean {
  return (
    traces.some((path) => machine.exists(path)) ||
    (program !== undefined && programsOnPath(machine, program).length > 0)
  );
}

/** Those of `known` that the words name. `hermes` takes in every profile, and `hermes/default` none. */
export function namesAmong(known: readonly string[], words: readonly string[]): string[] {
  const named = words.flatMap((word) => {
    const wanted = ALIASES.get(word.toLowerCase()) ?? word.toLowerCase();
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

/** The word that names this client and no other. */
export function wordFor(name: string, clients: readonly Client[]): string {
  return clients.some((other) => other.name.startsWith(`${name}/`)) ? `${name}/default` : name;
}

/** The name under which the client that a word names works. */
export function agentNamed(word: string): string {
  return ALIASES.get(word) ?? word.replace(/\/default$/, '');
}
