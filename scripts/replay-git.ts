import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import type * as z from 'zod/mini';
import { gitDiff } from '../pkg/cli/commands/git-diff';
import { nodePorts } from '../pkg/node/node-ports';
import { walk } from '../pkg/node/walk';
import { showDiff } from '../src/core/app/changes/operations';
import { snapshot } from '../src/core/app/changes/snapshot';
import { perform } from '../src/core/app/perform';
import { undo } from '../src/core/app/undo/operations';
import { PERSON } from '../src/core/base/caller';
import { causeOf } from '../src/core/base/errors';
import { isHidden } from '../src/core/base/paths';
import { normalizeLinkName } from '../src/core/markdown/links/link-syntax';
import type { Operation } from '../src/core/vault/operation';
import { en } from '../src/locales/en';

/** Each file's blob by its path, spelt as Obsidian lists it. */
type Tree = ReadonlyMap<string, string>;

function git(folder: string, args: readonly string[], input = ''): Buffer {
  // Nothing that a partial clone lacks may be fetched, and no setting of the user's may change a patch.
  const env = { PATH: process.env.PATH, GIT_NO_LAZY_FETCH: '1', GIT_CONFIG_NOSYSTEM: '1' };
  return execFileSync('git', ['-C', folder, ...args], { input, env, maxBuffer: 2 ** 30, stdio: 'pipe' });
}

class Repository {
  readonly commits: string[];
  readonly trees: Tree[];
  /** Dot paths, symlinks, submodules, and files of which the clone lacks a version. */
  readonly leftOut = new Set<string>();

  constructor(
    private readonly folder: string,
    most: number,
  ) {
    this.commits = this.names(['rev-list', '--first-parent', '--reverse', `-${most + 1}`, 'HEAD'], '\n');
    const listings = this.commits.map((commit) =>
      this.names(['ls-tree', '-r', '-z', commit]).map((line) => {
        const [mode = '', , blob = ''] = line.split(/\s/, 3);
        return { mode, blob, path: normalizeLinkName(line.slice(line.indexOf('\t') + 1)) };
      }),
    );
    const blobs = [...new Set(listings.flat().map(({ blob }) => blob))].join('\n');
    const absent = new Set(
      git(folder, ['cat-file', '--batch-check'], blobs)
        .toString()
        .match(/^\w+(?= missing)/gm),
    );
    for (const { mode, blob, path } of listings.flat())
      if (isHidden(path) || !mode.startsWith('100') || absent.has(blob)) this.leftOut.add(path);
    this.trees = listings.map(
      (files) => new Map(files.flatMap(({ path, blob }) => (this.leftOut.has(path) ? [] : [[path, blob]]))),
    );
  }

  /** The files whose content Git says that a commit changed. */
  changedBy(at: number): string[] {
    const [before, after] = [this.trees[at - 1], this.trees[at]];
    return this.names(['diff-tree', '-r', '-z', '--name-only', ...this.commits.slice(at - 1, at + 1)])
      .map(normalizeLinkName)
      .filter((path) => before?.get(path) !== after?.get(path));
  }

  /** Makes some files in a folder what they are in a tree, by plain writes. */
  write(root: string, tree: Tree, paths: readonly string[]): void {
    for (const path of paths.filter((each) => !tree.has(each))) {
      rmSync(join(root, path), { force: true });
      const isEmpty = (folder: string) => folder !== root && namesIn(folder)?.length === 0;
      for (let folder = dirname(join(root, path)); isEmpty(folder); folder = dirname(folder))
        rmdirSync(folder);
    }
    for (const path of paths.filter((each) => tree.has(each))) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), git(this.folder, ['cat-file', 'blob', tree.get(path) ?? '']));
    }
  }

  private names(args: readonly string[], separator = '\0'): string[] {
    return git(this.folder, args).toString().split(separator).filter(Boolean);
  }
}

function namesIn(folder: string): string[] | undefined {
  try {
    return readdirSync(folder);
  } catch {
    return undefined;
  }
}

/** The files in which a folder differs from a tree. */
function differences(root: string, tree: Tree): string[] {
  const blobOf = (bytes: Buffer) =>
    createHash('sha1').update(`blob ${bytes.length}\0`).update(bytes).digest('hex');
  const found = new Map(walk(root, '').files.map((path) => [path, blobOf(readFileSync(join(root, path)))]));
  return [...new Set([...found.keys(), ...tree.keys()])].filter((path) => found.get(path) !== tree.get(path));
}

async function replay(repository: Repository, scratch: string) {
  const [vault, patched] = [join(scratch, 'vault'), join(scratch, 'patched')];
  const session = { ...nodePorts(vault, { HOME: scratch, XDG_STATE_HOME: scratch }), caller: PERSON, t: en };
  const call = <Schema extends z.ZodMiniType, Output>(
    operation: Operation<Schema, Output>,
    input: z.input<Schema>,
  ) => perform(session, operation, input);
  const faults: string[] = [];
  const check = (at: number, what: string, paths: readonly string[]) => {
    if (paths.length > 0) faults.push(`${repository.commits[at]}: ${what}: ${paths.slice(0, 5).join(', ')}`);
  };
  const [first = new Map<string, string>()] = repository.trees;
  for (const root of [vault, patched]) {
    mkdirSync(root);
    repository.write(root, first, [...first.keys()]);
  }
  git(patched, ['init', '--quiet']);
  await call(snapshot, { endsSet: true });

  const sets: { id: string; at: number }[] = [];
  const counts = { files: 0, moves: 0, withoutPatch: 0 };
  for (const [at, tree] of [...repository.trees.entries()].slice(1)) {
    const changed = repository.changedBy(at);
    repository.write(vault, tree, changed);
    const { set: id } = await call(snapshot, { endsSet: true });
    const files = id ? (await call(showDiff, { id })).files : [];
    const pathsOf = (list: typeof files) => list.flatMap(({ path, from }) => [path, from ?? []].flat());
    const listed = pathsOf(files);
    check(
      at,
      'not listed',
      changed.filter((path) => !listed.includes(path)),
    );
    check(
      at,
      'listed, but not changed',
      listed.filter((path) => !changed.includes(path)),
    );

    const withoutPatch = files.filter(({ texts }) => !texts);
    if (files.length > withoutPatch.length) git(patched, ['apply', '--whitespace=nowarn'], gitDiff(files));
    repository.write(patched, tree, pathsOf(withoutPatch));
    check(at, 'the patch gives another text', differences(patched, tree));
    if (id) sets.push({ id, at });
    counts.files += files.length;
    counts.moves += files.filter(({ from }) => from).length;
    counts.withoutPatch += withoutPatch.length;
  }

  for (const { id, at } of [...sets].reverse()) {
    await call(undo, { id });
    check(at, 'its undo leaves another text', differences(vault, repository.trees[at - 1] ?? first));
  }
  return { faults, sets: sets.length, ...counts };
}

async function main(scratch: string): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { commits: { type: 'string', default: '1000' } },
  });
  const [folder] = positionals;
  if (!folder || !/^[1-9]\d*$/.test(values.commits))
    throw new Error('Usage: npm run replay -- GIT_FOLDER [--commits N]');
  const repository = new Repository(folder, Number(values.commits));
  const { faults, sets, files, moves, withoutPatch } = await replay(repository, scratch);
  const lines = [
    `${repository.commits.length - 1} commits, ${sets} sets, ${repository.leftOut.size} paths left out`,
    `${files} changed files, of which ${moves} moved and ${withoutPatch} are no text`,
    ...faults,
    `${faults.length} faults\n`,
  ];
  process.stdout.write(lines.join('\n'));
  if (faults.length > 0) process.exitCode = 1;
}

const scratch = mkdtempSync(join(tmpdir(), 'signoff-replay-'));
main(scratch)
  .catch((error: unknown) => {
    process.stderr.write(`${causeOf(error)}\n`);
    process.exitCode = 2;
  })
  .finally(() => rmSync(scratch, { recursive: true, force: true }));
