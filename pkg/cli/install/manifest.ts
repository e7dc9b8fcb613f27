import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import * as z from 'zod/mini';
import { SignoffError } from '../../../src/core/base/errors';
import { sha256Hex } from '../../../src/core/base/hash';
import { isObject, readJson } from '../../../src/core/base/json';
import { decodeText } from '../../../src/core/base/text/decode';
import { writeViaTempFile } from '../../node/atomic-write';
import { fileError } from '../../node/file-errors';
import { removeWhenFree, renameWhenFree } from '../../node/in-use';

const VERSION = 1;

const keys = z.array(z.string());
const place = { client: z.string(), file: z.string() };

const addition = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('server'), ...place, keys, name: z.string() }),
  z.object({ kind: z.literal('hook'), ...place, keys }),
  z.object({ kind: z.literal('setting'), ...place, keys, name: z.optional(z.string()), value: z.unknown() }),
  z.object({ kind: z.literal('import'), ...place, line: z.string() }),
  z.object({ kind: z.enum(['skill', 'plugin']), ...place, hash: z.string() }),
]);

const schema = z.object({
  version: z.literal(VERSION),
  vault: z.string(),
  /** The connected clients, including those for which nothing had to be added. */
  clients: z.array(
    z.object({ name: z.string(), hooks: z.boolean(), declinesHooks: z.optional(z.literal(true)) }),
  ),
  additions: z.array(addition),
  scaffolds: z.array(z.object({ file: z.string(), keys, blank: z.nullable(z.string()) })),
  /** The files and folders that did not exist before. */
  made: z.array(z.string()),
  /** The copy of the command that the entries start. */
  copy: z.optional(z.string()),
});

export type Addition = z.output<typeof addition>;

/** What install added for one vault, without any of the user's own settings. Messages call it the receipt. */
export type InstallManifest = z.output<typeof schema>;

function emptyManifest(vault: string): InstallManifest {
  return { version: VERSION, vault, clients: [], additions: [], scaffolds: [], made: [] };
}

/** A damaged manifest of another vault is skipped, so that it cannot block this vault. */
export function readManifests(
  state: string,
  vault: string,
): { own: InstallManifest; others: InstallManifest[] } {
  const file = manifestFile(state, vault);
  const folder = dirname(file);
  const others = (existsSync(folder) ? readdirSync(folder) : [])
    .map((name) => join(folder, name))
    .filter((other) => other !== file && other.endsWith('.json'))
    .flatMap((other) => schema.safeParse(dataIn(other)).data ?? []);
  if (!existsSync(file)) return { own: emptyManifest(vault), others };
  const data = dataIn(file);
  const own = schema.safeParse(data).data;
  if (own) return { own, others };
  const isNewer = isObject(data) && Number(data.version) > VERSION;
  throw new SignoffError('invalid-input', () =>
    isNewer
      ? `A newer signoff wrote the receipt ${file}. Use that version.`
      : `The receipt ${file} is damaged. Delete it, and remove the entries that you no longer want by hand.`,
  );
}

/** Drops the scaffolds and created paths that no addition needs any more. */
export function saveManifest(state: string, manifest: InstallManifest): void {
  const file = manifestFile(state, manifest.vault);
  const held = [...manifest.additions.map((each) => each.file), ...(manifest.copy ? [manifest.copy] : [])];
  const kept: InstallManifest = {
    ...manifest,
    scaffolds: manifest.scaffolds.filter((scaffold) => held.includes(scaffold.file)),
    made: manifest.made.filter((path) => held.some((each) => (each + sep).startsWith(path + sep))),
  };
  // Parsing puts the keys in one order, so that a run which adds nothing writes nothing.
  const text = `${JSON.stringify(schema.parse(kept), null, 2)}\n`;
  try {
    if (manifest.clients.length === 0 && held.length === 0) removeWhenFree(file);
    else if (!existsSync(file) || decodeText(readFileSync(file)) !== text) {
      mkdirSync(dirname(file), { recursive: true });
      writeViaTempFile(file, text, undefined, (temporary) => renameWhenFree(temporary, file));
    }
  } catch (error) {
    throw fileError(file, error);
  }
}

function manifestFile(state: string, vault: string): string {
  return join(state, 'installs', `${sha256Hex(vault).slice(0, 16)}.json`);
}

function dataIn(file: string): unknown {
  try {
    const { value, problem } = readJson(decodeText(readFileSync(file)));
    return problem ? undefined : value;
  } catch {
    return undefined;
  }
}
