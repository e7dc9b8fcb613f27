import { SignoffError } from '../../base/errors';
import { isMarkdown, parentOf } from '../../base/paths';
import type { LinkResolver } from './link-resolver';
import { isRelative } from './link-syntax';

export interface Move {
  readonly from: string;
  readonly to: string;
}

/** No link can spell these: they start a subpath or a label, or end the link. */
const UNWRITABLE = /[#|\n]|\[\[|\]\]/;

/** Works out the new targets of one note's links after one file has moved. */
export class Retargeter {
  constructor(
    private readonly sourcePath: string,
    private readonly move: Move,
    private readonly resolveBefore: LinkResolver,
    private readonly resolveAfter: LinkResolver,
  ) {}

  /** Gives a link path that reaches the same file after the move. That is `target` itself if it still works. */
  linkpathFor(target: string): string {
    const file = this.lostFile(target);
    if (file === undefined) return target;
    const source = this.afterMove(this.sourcePath);
    const omitsExtension = isMarkdown(file) && !isMarkdown(target);
    const linkpath = spellingsOf(file, target, source)
      .flatMap((path) => (omitsExtension ? [path.slice(0, -'.md'.length), path] : [path]))
      .find((path) => !UNWRITABLE.test(path) && this.resolveAfter(path, source) === file);
    if (linkpath === undefined) throw this.refusal();
    return linkpath;
  }

  /** Gives the new path for a canvas card. Unlike a link, a card finds its file only by the exact path. */
  exactPathFor(path: string): string {
    return path === this.move.from ? this.move.to : (this.lostFile(path) ?? path);
  }

  refusal(): SignoffError {
    return new SignoffError('refused', (t) => t.notes.cannotRelink(this.sourcePath, this.move.to));
  }

  /** Gives the path of `target`'s file after the move, but only if `target` will no longer lead to it. */
  private lostFile(target: string): string | undefined {
    const before = this.resolveBefore(target, this.sourcePath);
    if (before === null) return undefined;
    const file = this.afterMove(before);
    const source = this.afterMove(this.sourcePath);
    // Obsidian forgives a relative path that is a level off, but no other program does.
    const losesItsWay = leadsExactly(target, this.sourcePath, before) && !leadsExactly(target, source, file);
    return this.resolveAfter(target, source) === file && !losesItsWay ? undefined : file;
  }

  private afterMove(path: string): string {
    return path === this.move.from ? this.move.to : path;
  }
}

/**
 * Lists the ways to link to a file: first in the old target's style, then by the whole path, then by ever shorter
 * endings.
 */
function spellingsOf(file: string, oldTarget: string, source: string): string[] {
  const endings = file.split('/').map((_, index, segments) => segments.slice(index).join('/'));
  if (isRelative(oldTarget)) return [relativePath(parentOf(source), file), ...endings];
  return oldTarget.startsWith('/') ? [`/${file}`, ...endings] : endings;
}

/** Whether a relative link leads to a file as a path on the disk would. */
function leadsExactly(target: string, source: string, file: string): boolean {
  if (!isRelative(target)) return false;
  const names = source.split('/').slice(0, -1);
  for (const name of target.split('/')) {
    if (name === '..' && names.pop() === undefined) return false;
    if (name !== '..' && name !== '.') names.push(name);
  }
  const path = names.join('/').toLowerCase();
  return [path, `${path}.md`].includes(file.toLowerCase());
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
