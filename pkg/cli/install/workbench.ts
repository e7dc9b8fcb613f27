import { existsSync, lstatSync, mkdirSync, readdirSync, rmdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { stateFolder } from '../../node/device-id';
import { fileError } from '../../node/file-errors';
import type { Part } from '../clients/client';
import { isInside, upwardsFrom, type Machine } from '../clients/machine';
import { backUp } from './backups';
import type { Scaffold } from './config/edit-config';
import { readReceipts, saveReceipt, type Addition, type Receipt } from './receipt';
import { linkTarget, readUserFile, replaceUserFile } from './user-file';

/** What became of one part in one file. Public. */
export interface Change {
  readonly client: string | null;
  readonly part: Part | 'command';
  readonly action: 'added' | 'updated' | 'unchanged' | 'removed' | 'kept' | 'failed';
  readonly file: string;
  readonly backup?: string;
  readonly reason?: string;
}

export type Outcome = Pick<Change, 'action' | 'backup' | 'reason'>;

/** One run's access to the user's files and to the receipts. In a dry run it writes neither. */
export class Workbench {
  readonly state: string;
  readonly others: readonly Receipt[];
  receipt: Receipt;
  private readonly planned = new Map<string, string | null>();

  constructor(
    readonly machine: Machine,
    readonly vault: string,
    readonly dryRun = false,
  ) {
    this.state = stateFolder(machine.env, machine.home);
    const { own, others } = readReceipts(this.state, vault);
    this.others = others;
    // Whichever vault leaves a file last takes down what the first one had to make there.
    const all = [own, ...others];
    this.receipt = {
      ...own,
      scaffolds: firstOfEach(
        all.flatMap(({ scaffolds }) => scaffolds),
        ({ file, keys }) => [file, keys],
      ),
      made: [...new Set(all.flatMap(({ made }) => made))],
    };
  }

  update(fields: Partial<Receipt>): void {
    const receipt = { ...this.receipt, ...fields };
    if (!this.dryRun) saveReceipt(this.state, receipt);
    this.receipt = receipt;
  }

  /** The receipt comes first, so that no crash leaves behind what uninstall does not know of. */
  async record<Result>(
    fields: Partial<Receipt>,
    work: () => Result | Promise<Result>,
  ): Promise<Result | undefined> {
    const before = this.receipt;
    this.update(fields);
    try {
      return this.dryRun ? undefined : await work();
    } catch (error) {
      this.update({ copy: undefined, ...before });
      throw error;
    }
  }

  /** The receipt's fields once these are in `file`. */
  withAdded(
    file: string,
    additions: readonly Addition[],
    scaffolds: readonly Scaffold[] = [],
  ): Partial<Receipt> {
    const known = this.receipt.additions;
    const renewed = (old: Addition) =>
      additions.find((each) => isDeepStrictEqual(placeOf(each), placeOf(old))) ?? old;
    const inFile = scaffolds.map(({ keys, blank }) => ({ file, keys: keys.map(String), blank }));
    return {
      additions: [...new Set([...known.map(renewed), ...additions])],
      scaffolds: firstOfEach([...inFile, ...this.receipt.scaffolds], (each) => [each.file, each.keys]),
      made: this.madeWith(file),
    };
  }

  madeWith(path: string): string[] {
    const missing = upwardsFrom(this.machine, path).filter((each) => !existsSync(each));
    return [...new Set([...this.receipt.made, ...missing])];
  }

  backUp(file: string, text: string | null): string | undefined {
    return this.dryRun || text === null ? undefined : backUp(this.state, file, text);
  }

  /** In a dry run, as the run would have left it so far. */
  read(file: string): string | null {
    const planned = this.planned.get(this.machine.realPath(file));
    return planned === undefined ? readUserFile(file) : planned;
  }

  /** Answers the backup's path. */
  write(file: string, before: string | null, after: string | null): string | undefined {
    if (this.dryRun) this.planned.set(this.machine.realPath(file), after);
    if (this.dryRun || before === after) return undefined;
    const backup = this.backUp(file, before);
    if (after === null) rmSync(linkTarget(file));
    else {
      mkdirSync(dirname(file), { recursive: true });
      // Clients go on to keep keys in a config that install began.
      replaceUserFile(file, before, after, isInside(this.machine, file, this.vault) ? undefined : 0o600);
    }
    return backup;
  }

  /** Those above `path` that install made, and that are empty again. */
  removeFoldersAbove(path: string): void {
    this.removeEmpty(
      upwardsFrom(this.machine, dirname(path)).filter((each) => this.receipt.made.includes(each)),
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

/** A file that cannot be used fails its own part, and the others go on. */
export async function attempt(
  of: Omit<Change, keyof Outcome>,
  work: () => Outcome | Promise<Outcome>,
): Promise<Change> {
  try {
    return { ...of, ...(await work()) };
  } catch (error) {
    return { ...of, action: 'failed', reason: fileError(of.file, error).message };
  }
}

export function partOf({ kind }: Addition): Part {
  return kind === 'hook' ? 'hooks' : kind === 'setting' || kind === 'import' ? 'instructions' : kind;
}

function placeOf(addition: Addition): unknown {
  return [addition.client, addition.kind, addition.file, 'keys' in addition && addition.keys];
}

function firstOfEach<Item>(items: readonly Item[], identify: (item: Item) => unknown): Item[] {
  return items.filter(
    (item, at) => items.findIndex((other) => isDeepStrictEqual(identify(other), identify(item))) === at,
  );
}
