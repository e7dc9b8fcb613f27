import { join } from 'node:path';
import * as z from 'zod/mini';
import { byteLength } from '../../../src/core/base/text/decode';
import { risksIn, shadowsAmong } from '../../../src/core/health/instruction-risks';
import type { ControlPlane } from '../../../src/core/vault/config/control-plane';
import { ownerOf } from '../../../src/core/vault/config/ownership';
import { defineOperation } from '../../../src/core/vault/operation';
import { en } from '../../../src/locales/en';
import type { Client, InstructionsFix } from '../clients/client';
import type { UserMachine } from '../clients/machine';
import { imports } from './import-line';

/** The vault's instructions, and the notes that some client reads in their place. */
export interface VaultInstructions {
  readonly path?: string;
  readonly owners: ControlPlane['owners'];
  readonly block?: WriteBlock;
  readonly texts: ReadonlyMap<string, string>;
}

export const readVaultInstructions = defineOperation({
  name: 'install.rules',
  access: 'read',
  input: z.object({}),
  async run({ control, files }): Promise<VaultInstructions> {
    const { instructions, owners } = control;
    const texts = new Map<string, string>();
    for (const name of await files.listRoot()) {
      if (/^(?:agents|claude|gemini|hermes).*\.md$/i.test(name))
        texts.set(name, (await files.read(name)) ?? '');
    }
    return { path: instructions?.path, owners, texts, block: writeBlockOf(control) };
  },
});

/** What has to change for the client to load the vault's instructions, if anything. */
export function instructionsFixFor(
  machine: UserMachine,
  vault: string,
  client: Client,
  { path, texts }: VaultInstructions,
): InstructionsFix | undefined {
  if (!client.instructionsFix) return undefined;
  if (!path) return { kind: 'by-hand', cause: 'The vault has no AGENTS.md.', fix: 'Run: signoff init' };
  const usual = path.replace(/^(\w+)\.md$/i, (_, name: string) => `${name.toUpperCase()}.md`);
  if (!machine.exists(join(vault, usual)))
    return {
      kind: 'by-hand',
      cause: `It does not find ${path} in that spelling.`,
      fix: `Rename it to ${usual}.`,
    };
  const passesOn = (note: string) =>
    texts.get(note) === texts.get(path) || imports(texts.get(note) ?? '', path);
  const missing = client.instructionsFix(path);
  if (missing?.kind === 'import') return passesOn(missing.note) ? undefined : missing;
  return missing?.kind === 'setting' && passesOn(missing.defaultNote) ? undefined : missing;
}

/** Why a client that looks for the instructions may still not get all of them. */
export function instructionWarnings(
  client: Client,
  { path = '', texts }: VaultInstructions,
): { kind: string; message: string }[] {
  const text = texts.get(path);
  if (text === undefined) return [];
  const hiding = [...texts]
    .filter(([, other]) => other !== text && !other.includes(path))
    .map(([name]) => name);
  const fits = byteLength(text) <= (client.maxInstructionBytes?.() ?? 0);
  return [...risksIn(path, text), ...shadowsAmong(hiding, path)]
    .filter((risk) => risk.client === client.kind.name && !(risk.kind === 'cuts' && fits))
    .map(({ kind, message }) => ({ kind, message: message(en) }));
}

export function ownershipWarning(client: Client, { owners, path }: VaultInstructions): string | undefined {
  if (owners.length === 0 || ownerOf(owners, client.name)) return undefined;
  return `The ownership table in ${path} has no row for ${client.name}, so it can only read, propose and submit.`;
}

/** Why no agent can write to the vault, however well it is connected. */
interface WriteBlock {
  readonly kind: 'broken' | 'unmapped' | 'paused';
  readonly message: string;
  readonly fix: string;
}

function writeBlockOf({ problem, mapPath, pause }: ControlPlane): WriteBlock | undefined {
  if (problem) {
    const message = `Every write by an agent is refused, with its own file tools too where hooks are on. ${problem.message(en)}`;
    return { kind: 'broken', message, fix: `Mend ${problem.path}.` };
  }
  if (mapPath === null) {
    const message =
      'The vault has no route map, so every write through signoff becomes a proposal, and hooks deny every write to a note.';
    return { kind: 'unmapped', message, fix: 'Run signoff init in the vault.' };
  }
  if (!pause) return undefined;
  return {
    kind: 'paused',
    message: 'Agents are paused, so none can write.',
    fix: 'Run signoff resume in the vault.',
  };
}
