import { SignoffError } from '../../base/errors';
import { addTo } from '../../base/groups';
import { pathAfter, type Move } from '../../base/move';
import { isMarkdown, nameOf, parentOf } from '../../base/paths';
import { createLinkResolver, type LinkResolver } from './link-resolver';
import { isRelative, type Link, type LinkFormat } from './link-syntax';

/** What it takes to rewrite any note's links for one move. */
export interface Relinking {
  readonly pathAfter: (path: string) => string;
  readonly format: LinkFormat;
  readonly resolveBefore: LinkResolver;
  readonly resolveAfter: LinkResolver;
  /** Whether a wikilink that showed a name goes on showing that name, whatever its file is called. */
  readonly keepsWording?: boolean;
  /** The new paths of the files that move. */
  readonly arrivals: ReadonlySet<string>;
  /** The other files that have this one's name after the move. */
  namesakesOf(file: string): string[];
}

/** `files` are all of the vault's, before the move. */
export function relinkingFor(
  files: readonly string[],
  move: Move,
  format: LinkFormat = 'shortest',
): Relinking {
  const after = files.map((path) => pathAfter(move, path));
  const nameKey = (path: string) => nameOf(path).toLowerCase();
  const byName = new Map<string, string[]>();
  for (const path of after) addTo(byName, nameKey(path), path);
  return {
    pathAfter: (path) => pathAfter(move, path),
    format,
    resolveBefore: createLinkResolver(files),
    resolveAfter: createLinkResolver(after),
    arrivals: new Set(after.filter((path, at) => path !== files[at])),
    namesakesOf: (file) => byName.get(nameKey(file))?.filter((path) => path !== file) ?? [],
  };
}

/** No link can spell these: they start a subpath or a label, or end the link. */
const UNWRITABLE = /[#|\n]|\[\[|\]\]/;

/** Works out the new targets of one note's links. */
export class Retargeter {
  private readonly sourceAfter: string;

  constructor(
    private readonly source: string,
    readonly relinking: Relinking,
  ) {
    this.sourceAfter = relinking.pathAfter(source);
  }

  /** Gives a link path that reaches the same file after the move. That is the link's own target if it still works. */
  linkpathFor(link: Link): string {
    const { target } = link;
    const file = this.lostFile(target);
    if (file === undefined) return target;
    const omitsExtension = isMarkdown(file) && !isMarkdown(target);
    const endings = file.split('/').map((_, index, names) => names.slice(index).join('/'));
    const linkpath = [...this.preferredSpellings(file, link), ...endings]
      .flatMap((path) => (omitsExtension ? [path.slice(0, -'.md'.length), path] : [path]))
      .find((path) => !UNWRITABLE.test(path) && this.relinking.resolveAfter(path, this.sourceAfter) === file);
    if (linkpath === undefined) throw this.refusal();
    return linkpath;
  }

  /** Gives the new path for a canvas card. Unlike a link, a card finds its file only by the exact path. */
  exactPathFor(path: string): string {
    return this.lostFile(`/${path}`) ?? this.lostFile(path) ?? path;
  }

  refusal(): SignoffError {
    return new SignoffError('refused', (t) => t.notes.cannotRelink(this.source));
  }

  /** Gives the path of `target`'s file after the move, but only if `target` will no longer surely lead to it. */
  private lostFile(target: string): string | undefined {
    const { resolveBefore, resolveAfter } = this.relinking;
    const before = resolveBefore(target, this.source);
    if (before === null) return undefined;
    const file = this.relinking.pathAfter(before);
    // Obsidian forgives a relative path that is a level off, other letter case and half a folder's name. No other program does.
    const becomesInexact = isRelative(target)
      ? leadsExactly(target, this.source, before) && !leadsExactly(target, this.sourceAfter, file)
      : endsIn(before, target) && !endsIn(file, target);
    const isKept = resolveAfter(target, this.sourceAfter) === file && !becomesInexact;
    return isKept && !this.becomesTied(target, file) ? undefined : file;
  }

  /** Between two paths of the same length, Obsidian's choice may differ from one start to the next. */
  private becomesTied(target: string, file: string): boolean {
    const { arrivals } = this.relinking;
    const [wanted, lower] = [target.toLowerCase(), (path: string) => path.toLowerCase()];
    return (
      !isRelative(target) &&
      [wanted, `${wanted}.md`].every((path) => path !== lower(file)) &&
      this.relinking
        .namesakesOf(file)
        .some(
          (other) =>
            other.length === file.length &&
            endsIn(lower(other), wanted) &&
            (arrivals.has(other) || arrivals.has(file)),
        )
    );
  }

  /** A relative or rooted link stays so, and a Markdown link with a folder stays a path that other programs can follow. */
  private preferredSpellings(file: string, { target, syntax }: Link): string[] {
    const { format, resolveBefore } = this.relinking;
    const relative = relativePath(parentOf(this.sourceAfter), file);
    if (isRelative(target)) return [relative];
    if (target.startsWith('/')) return [`/${file}`];
    const isPath = syntax === 'markdown' && target.includes('/');
    const startsAtNote =
      isPath &&
      parentOf(this.source) !== '' &&
      leadsExactly(target, this.source, resolveBefore(target, this.source) ?? '');
    if (startsAtNote || format === 'relative') return [relative.replace(/^\.\//, ''), relative];
    const isPlain = !isPath && format === 'shortest' && this.relinking.namesakesOf(file).length === 0;
    return isPlain ? [nameOf(file)] : [];
  }
}

/** Whether a link spells the last names of a file's path. */
function endsIn(file: string, target: string): boolean {
  const ending = target.startsWith('/') ? target : `/${target}`;
  return [ending, `${ending}.md`].some((each) => `/${file}`.endsWith(each));
}

/** Whether a link leads from a note to a file as a path on the disk would. */
function leadsExactly(target: string, source: string, file: string): boolean {
  const names = source.split('/').slice(0, -1);
  for (const name of target.split('/')) {
    if (name === '..' && names.pop() === undefined) return false;
    if (name !== '..' && name !== '.') names.push(name);
  }
  const path = names.join('/');
  return [path, `${path}.md`].includes(file);
}

function relativePath(folder: string, file: string): string {
  const up = folder === '' ? [] : folder.split('/');
  const down = file.split('/');
  while (up.length > 0 && up[0] === down[0]) {
    up.shift();
    down.shift();
  }
  return ('../'.repeat(up.length) || './') + down.join('/');
}
