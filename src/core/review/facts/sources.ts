import { lazy, memoize } from '../../base/lazy';
import { MAX_READ_BYTES } from '../../base/limits';
import {
  comparablePath,
  extensionOf,
  isBinary,
  isMarkdown,
  leavesVault,
  nameOf,
  normalizeVaultPath,
} from '../../base/paths';
import { readInertLine } from '../../base/text/inert';
import { withoutAnnotations } from '../../markdown/blocks/table-cells';
import { inlineLinks } from '../../markdown/links/inline-links';
import { createLinkResolver } from '../../markdown/links/link-resolver';
import { isRelative } from '../../markdown/links/link-syntax';
import { isDailyNote } from '../../vault/config/daily-notes';
import { canonicalPath, routeOf } from '../../vault/config/rights';
import { routeKindOf } from '../../vault/config/route';
import { isInSystemFolder } from '../../vault/config/system-folders';
import type { Context } from '../../vault/context';
import { feedsLog } from '../../writes/log/read-log';
import { checkHere, loadChecks, type OutsideCheck } from './outside-checks';
import { sourceContentOf, sourceHash, type SourceContent } from './source-hash';

export interface FactSource extends SourceName, Partial<SourceContent> {
  /** An `unchecked` source is outside the vault, where only its `checks` speak of it, or is not a path. A `found` one has no hash if it changes by design. */
  readonly state: 'found' | 'missing' | 'unchecked';
  readonly path: string;
  /** Set when the file exists but could not be read. */
  readonly isUnread?: boolean;
  /** What the machines that have this path, or had it, found there. */
  readonly checks?: readonly OutsideCheck[];
}

/** Resolves the sources that a cell names. `kept` holds the hashes stored when the fact was last verified. */
export type SourceReader = (cell: string, kept?: readonly string[]) => Promise<FactSource[]>;

const OUTSIDE = /^(?:[a-z][\w+.@-]*:(?! )|[\\/~$%])/i;

/** A full path, which may start at the home folder or name its machine first. An address is none. */
const ON_A_MACHINE = /^(?:[\w.@-]+:)?(?:~|\$\{?HOME\}?|%USERPROFILE%)?[\\/](?![\\/])./i;

function isOnAMachine(context: Context, { name, isLink }: SourceName): boolean {
  if (isLink || !ON_A_MACHINE.test(name)) return false;
  const below = belowVault(context, name);
  return below === '' || !context.control.isExcluded(below);
}

/** The paths in a Source cell that may lie outside the vault, where only the command can look. */
export function outsidePathsIn(context: Context, cell: string): string[] {
  return sourceNamesIn(cell).flatMap((named) =>
    isOnAMachine(context, named) && !context.files.fromDisk?.(named.name) ? named.name : [],
  );
}

/** Makes a reader that reads each named file once, and lists the whole vault only when a path is not found. */
export function sourceReader(context: Context): SourceReader {
  const { files, control } = context;
  const tree = lazy(() => files.list(''));
  const names = async () => (await tree()).files;
  const topFolders = lazy(
    async () => new Set([...(await tree()).folders, ...control.routes.map(({ path }) => path)].map(topOf)),
  );
  const resolver = lazy(async () => context.resolveLink ?? createLinkResolver(await names()));
  const read = memoize((path) => files.read(path));
  const stat = memoize((path) => files.stat(path).catch(() => null));
  const contents = memoize(async (key): Promise<Partial<FactSource>> => {
    const [path = '', heading] = key.split('\n');
    if (changesByDesign(context, path)) return {};
    // E-books are hashed by their text, because the hashes already stored in people's notes were made that way.
    const size = (await stat(path))?.size ?? 0;
    if ((isBinary(path) && extensionOf(path) !== 'epub') || size > MAX_READ_BYTES)
      return { hash: sourceHash(String(size)) };
    // A file that a cloud drive has not downloaded yet must not count as changed.
    const text = await read(path).catch(() => null);
    return text === null ? { isUnread: true } : sourceContentOf(path, text, heading);
  });

  const stored = lazy(() => loadChecks(context));
  const checksOf = memoize(async (path) => {
    const here = await checkHere(context, await stored(), path);
    return [...(here ? [here] : []), ...(await stored()).others.filter((check) => check.path === path)];
  });

  async function withChecks(source: FactSource): Promise<FactSource> {
    if (source.state !== 'unchecked' || !isOnAMachine(context, source)) return source;
    const checks = await checksOf(source.name);
    return checks.length > 0 ? { ...source, path: source.name, checks } : source;
  }

  async function pathOf(name: string, isLink: boolean): Promise<string | null> {
    for (const path of leavesVault(name) ? [] : [name, `${name}.md`]) if (await stat(path)) return path;
    return isLink || isMarkdown(name) ? (await resolver())(name, canonicalPath(control)) : null;
  }

  async function find(named: SourceName, kept: readonly string[]): Promise<FactSource> {
    const { heading = '', isLink } = named;
    const found = async (path: string): Promise<FactSource> =>
      control.isExcluded(path)
        ? { ...named, state: 'unchecked', path }
        : { ...named, state: 'found', path, ...(await contents(`${path}\n${heading}`)) };
    const isOutside = !isLink && (OUTSIDE.test(named.name) || leavesVault(normalizeVaultPath(named.name)));
    const written = isOutside ? belowVault(context, named.name) : named.name;
    const name = isLink && isRelative(written) ? written : normalizeVaultPath(written);
    if (name === '' || (!isRelative(name) && control.isExcluded(name)))
      return { ...named, state: 'unchecked', path: named.name };

    const path = await pathOf(name, isLink);
    if (path !== null) return found(path);
    // Look for the file by name and hash: Obsidian updates no link after an outside move, and never a plain path.
    const namesakes = [nameOf(name), `${nameOf(name)}.md`];
    for (const other of kept.length > 0 ? await names() : []) {
      const moved = namesakes.includes(nameOf(other)) ? await found(other) : undefined;
      if (moved?.hash && kept.includes(moved.hash)) return moved;
    }
    const wasHere = isLink || (!isOutside && isMarkdown(name));
    return { ...named, state: wasHere ? 'missing' : 'unchecked', path: name };
  }

  return async (cell, kept = []) => {
    const sources = await Promise.all(
      sourceNamesIn(cell).map(async (named) => withChecks(await find(named, kept))),
    );
    // More stored hashes than sources found means that a missing source once existed in this vault.
    const wasSeen =
      kept.length >
      sources.reduce(
        (count, { hash, isUnread, checks }) => count + (checks?.length ?? (hash || isUnread ? 1 : 0)),
        0,
      );
    const isElsewhere = async ({ state, isLink, path }: FactSource) =>
      state === 'missing' &&
      !isLink &&
      !wasSeen &&
      path.includes('/') &&
      !(await topFolders()).has(topOf(path));
    return Promise.all(
      sources.map(async (source): Promise<FactSource> =>
        (await isElsewhere(source)) ? { ...source, state: 'unchecked' } : source,
      ),
    );
  };
}

function topOf(path: string): string {
  return comparablePath(path).replace(/\/.*/, '');
}

/** The part of an absolute path below the vault's folder. Agents often give such paths, and they differ by device. */
function belowVault({ vaultName }: Context, path: string): string {
  const [, ...below] = /^\w{2,}:/.test(path) ? [] : `/${normalizeVaultPath(path)}`.split(`/${vaultName}/`);
  return below.join(`/${vaultName}/`);
}

/**
 * Whether a file changes so often that a change says nothing about a fact: a daily note, a log, a record or the
 * canonical note.
 */
function changesByDesign(context: Context, path: string): boolean {
  const { control } = context;
  const route = routeOf(context, path);
  return (
    comparablePath(path) === comparablePath(canonicalPath(control)) ||
    isInSystemFolder(control.folders, path) ||
    feedsLog(control, path) ||
    (route !== undefined && routeKindOf(route) === 'daily') ||
    isDailyNote(context, path)
  );
}

/** What a Source cell names. Plain text may be a path, an address or mere prose. */
interface SourceName {
  readonly name: string;
  readonly heading?: string;
  readonly isLink: boolean;
}

const BETWEEN_NAMES = /<br\s*\/?>|[;；、]|[,，] ?/i;
const ENDS_AS_FILE = /\.\w{1,8}(?:#.*|:\d+(?:-\d+)?)?$/s;

export function sourceNamesIn(cell: string): SourceName[] {
  const text = withoutAnnotations(cell);
  const links = inlineLinks(text, 0, text.length).map(({ target, targetEnd, end, syntax }) => {
    const heading = /^#([^\]|\\]+)/.exec(text.slice(targetEnd, end - 1))?.[1];
    return { name: target, heading: syntax === 'wikilink' ? heading : undefined, isLink: true };
  });
  if (links.length > 0) return links;

  const quoted = [...text.matchAll(/(?:^|[^\\])`([^`]+)`/g)].map(([, content = '']) => content);
  return (quoted.length > 0 ? quoted : listed(readInertLine(text))).map(plainName);
}

/** Splits a list of file names. The text stays whole unless each part looks like a file, as a name may hold a comma. */
function listed(text: string): string[] {
  if (text === '') return [];
  const parts = text.split(BETWEEN_NAMES).map((part) => part.trim());
  return parts.every((part) => ENDS_AS_FILE.test(part)) ? parts : [text];
}

/** Agents point into a file as `Proxy.md#Ports` or `Proxy.md:12`. */
function plainName(text: string): SourceName {
  const [, name = text, heading] = /^(.*\.\w{1,8})(?:#(.+)|:\d+(?:-\d+)?)$/s.exec(text) ?? [];
  return { name, heading, isLink: false };
}
