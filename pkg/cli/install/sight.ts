import { join } from 'node:path';
import * as z from 'zod/mini';
import { byteLength } from '../../../src/core/base/text/decode';
import { risksIn, shadowsAmong } from '../../../src/core/health/instruction-risks';
import type { ControlPlane } from '../../../src/core/vault/config/control-plane';
import { ownerOf } from '../../../src/core/vault/config/ownership';
import { defineOperation } from '../../../src/core/vault/operation';
import { en } from '../../../src/locales/en';
import type { Client, Missing } from '../clients/client';
import type { Machine } from '../clients/machine';
import { imports } from './import-line';
import { writeBlockOf, type WriteBlock } from './write-block';

/** The vault's instructions, and the notes that some client reads in their place. */
export interface Rules {
  readonly path?: string;
  readonly owners: ControlPlane['owners'];
  readonly block?: WriteBlock;
  readonly texts: ReadonlyMap<string, string>;
}

export const readRules = defineOperation({
  name: 'install.rules',
  access: 'read',
  input: z.object({}),
  async run({ control, files }): Promise<Rules> {
    const { instructions, owners } = control;
    const texts = new Map<string, string>();
    for (const name of await files.listRoot()) {
      if (/^(?:agents|claude|gemini|hermes).*\.md$/i.test(name))
        texts.set(name, (await files.read(name)) ?? '');
    }
    return { path: instructions?.path, owners, texts, block: writeBlockOf(control) };
  },
});

/** What keeps a client from loading the instructions. */
export function missingIn(
  machine: Machine,
  vault: string,
  client: Client,
  { path, texts }: Rules,
): Missing | undefined {
  if (!client.missingFor) return undefined;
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
  const missing = client.missingFor(path);
  if (missing?.kind === 'import') return passesOn(missing.note) ? undefined : missing;
  return missing?.kind === 'setting' && passesOn('GEMINI.md') ? undefined : missing;
}

/** Why a client that looks for the instructions may still not get all of them. */
export function lossesIn(client: Client, { path = '', texts }: Rules): { kind: string; message: string }[] {
  const text = texts.get(path);
  if (text === undefined) return [];
  const hiding = [...texts]
    .filter(([, other]) => other !== text && !other.includes(path))
    .map(([name]) => name);
  const fits = byteLength(text) <= (client.maxInstructionBytes?.() ?? 0);
  return [...risksIn(path, text), ...shadowsAmong(hiding, path)]
    .filter((risk) => risk.client === client.name.split('/')[0] && !(risk.kind === 'cuts' && fits))
    .map(({ kind, message }) => ({ kind, message: message(en) }));
}

export function missingRow(client: Client, { owners, path }: Rules): string | undefined {
  if (owners.length === 0 || ownerOf(owners, client.name)) return undefined;
  return `The ownership table in ${path} has no row for ${client.name}, so it can only read, propose and submit.`;
}
