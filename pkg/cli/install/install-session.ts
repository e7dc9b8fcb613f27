import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmdirSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { sha256Hex, textHash } from '../../../src/core/base/hash';
import { decodeText } from '../../../src/core/base/text/decode';
import { fileError } from '../../node/file-errors';
import { removeWhenFree } from '../../node/in-use';
import { stateFolder } from '../../node/user-folders';
import type { InstallPart } from '../clients/client';
import { isInside, upwardsFrom, type UserMachine } from '../clients/machine';
import type { Scaffold } from './config/edit-config';
import { readManifests, saveManifest, type Addition, type InstallManifest } from './manifest';
import { linkTarget, readUserFile, replaceUserFile } from './user-file';

/** What install or uninstall did to one part in one file. It appears in JSON output. */
export interface InstallChange {
  readonly client: string | null;
  readonly part: InstallPart | 'command';
  readonly action: 'added' | 'updated' | 'unchanged' | 'removed' | 'kept' | 'failed';
  readonly file: string;
  readonly backup?: string;
  readonly reason?: string;
}

export type StepResult = Pick<InstallChange, 'action' | 'backup' | 'reason'>;

/** One run's access to the user's files and to the manifests. In a dry run it writes neither. */
export class InstallSession {
  readonly state: string;
  readonly others: readonly InstallManifest[];
  manifest: InstallManifest;
  private readonly planned = new Map<string, string | null>();

  constructor(
    readonly machine: UserMachine,
    readonly vault: string,
    readonly dryRun = false,
  ) {
    this.state = stateFolder(machine.env, machine.home);
    const { own, others } = readManifests(this.state, vault);
    this.others = others;
    // Scaffolds and created paths are shared by all vaults, so that the last one to be uninstalled can remove them.
    const all = [own, ...others];
    this.manifest = {
      ...own,
      scaffolds: firstOfEach(
        all.flatMap(({ scaffolds }) => scaffolds),
        ({ file, keys }) => [file, keys],
      ),
      made: [...new Set(all.flatMap(({ made }) => made))],
    };
  }

  update(fields: Partial<InstallManifest>): void {
    const manifest = { ...this.manifest, ...fields };
    if (!this.dryRun) saveManifest(this.state, manifest);
    this.manifest = manifest;
  }

  /** Saves the manifest before doing the work, so that a crash leaves nothing that uninstall does not know of. */
  async record<Result>(
    fields: Partial<InstallManifest>,
    work: () => Result | Promise<Result>,
  ): Promise<Result | undefined> {
    const before = this.manifest;
    this.update(fields);
    try {
      return this.dryRun ? undefined : await work();
    } catch (error) {
      this.update({ copy: undefined, ...before });
      throw error;
    }
  }

  /** The manifest's fields as they will be once these additions are in `file`. */
  withAdded(
    file: string,
    additions: readonly Addition[],
    scaffolds: readonly Scaffold[] = [],
  ): Partial<InstallManifest> {
    const known = this.manifest.additions;
    const renewed = (old: Addition) =>
      additions.find((each) => isDeepStrictEqual(placeOf(each), placeOf(old))) ?? old;
    const inFile = scaffolds.map(({ keys, blank }) => ({ file, keys: keys.map(String), blank }));
    return {
      additions: [...new Set([...known.map(renewed), ...additions])],
      scaffolds: firstOfEach([...inFile, ...this.manifest.scaffolds], (each) => [each.file, each.keys]),
      made: this.madeWith(file),
    };
  }

  madeWith(path: string): string[] {
    const missing = upwardsFrom(this.machine, path).filter((each) => !existsSync(each));
    return [...new Set([...this.manifest.made, ...missing])];
  }

  backUp(file: string, text: string | null): string | undefined {
    return this.dryRun || text === null ? undefined : backUp(this.state, file, text);
  }

  /** In a dry run, gives the text that the earlier steps would have written. */
  read(file: string): string | null {
    const planned = this.planned.get(this.machine.realPath(file));
    return planned === undefined ? readUserFile(file) : planned;
  }

  /** Returns the backup's path. An `after` of null deletes the file. */
  write(file: string, before: string | null, after: string | null): string | undefined {
    if (this.dryRun) this.planned.set(this.machine.realPath(file), after);
    if (this.dryRun || before === after) return undefined;
    const backup = this.backUp(file, before);
    if (after === null) removeWhenFree(linkTarget(file));
    else {
      mkdirSync(dirname(file), { recursive: true });
      // A new config is private to the user, since the client may later store API keys in it.
      replaceUserFile(file, before, after, isInside(this.machine, file, this.vault) ? undefined : 0o600);
    }
    return backup;
  }

  /** Removes the folders above `path` that install created and that are empty again. */
  removeFoldersAbove(path: string): void {
    this.removeEmpty(
      upwardsFrom(this.machine, dirname(path)).filter((each) => this.manifest.made.includes(each)),
    );
  }

  removeOwnFolders(): void {
    this.removeEmpty([join(this.state, 'backups'), join(this.state, 'installs'), this.state]);
  }

  private removeEmpty(folders: readonly string[]): void {
    for (const folder of this.dryRun ? [] : folders) {
      const isFolder = lstatSync(folder, { throwIfNoEntry: false })?.isDirectory();
      if (isFolder && readdirSync(folder).length === 0) rmdirSync(folder);
    }
  }
}

/** Turns an error into a failed step, so that one bad file does not stop the others. */
export async function attemptStep(
  of: Omit<InstallChange, keyof StepResult>,
  work: () => StepResult | Promise<StepResult>,
): Promise<InstallChange> {
  try {
    return { ...of, ...(await work()) };
  } catch (error) {
    return { ...of, action: 'failed', reason: fileError(of.file, error).message };
  }
}

export function partOf({ kind }: Addition): InstallPart {
  return kind === 'hook' || kind === 'plugin'
    ? 'hooks'
    : kind === 'setting' || kind === 'import'
      ? 'instructions'
      : kind;
}

function placeOf(addition: Addition): unknown {
  return [addition.client, addition.kind, addition.file, 'keys' in addition && addition.keys];
}

function firstOfEach<Item>(items: readonly Item[], identify: (item: Item) => unknown): Item[] {
  return items.filter(
    (item, at) => items.findIndex((other) => isDeepStrictEqual(identify(other), identify(item))) === at,
  );
}

/** Returns the backup's path. It is not put beside the config, whose folder may be a public repository of dotfiles. */
function backUp(state: string, file: string, text: string): string {
  const folder = backupFolder(state, file);
  const copy = join(folder, `${textHash(text)}.bak`);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  if (!existsSync(copy)) writeFileSync(copy, text, { mode: statSync(file).mode & 0o600 });
  return copy;
}

/** Backups may hold API keys, so they are deleted once the file equals one of them again, or no longer exists. */
export function dropNeedlessBackups(state: string, file: string): boolean {
  const folder = backupFolder(state, file);
  const isRestored = () => readdirSync(folder).includes(`${textHash(decodeText(readFileSync(file)))}.bak`);
  if (!existsSync(folder) || (existsSync(file) && !isRestored())) return false;
  removeWhenFree(folder, { recursive: true });
  return true;
}

function backupFolder(state: string, file: string): string {
  return join(state, 'backups', `${basename(file).replace(/^\./, '')}-${sha256Hex(file).slice(0, 8)}`);
}
