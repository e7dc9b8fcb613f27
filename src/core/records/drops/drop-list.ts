import { sha256Hex } from '../../base/hash';
import { isMarkdown, isWithin } from '../../base/paths';
import { withoutBom } from '../../base/text/decode';
import { formatEntryLine } from '../../base/text/entry-line';
import { toComposed } from '../../base/text/normalize';
import { timestampIn } from '../../base/time';
import type { ControlPlane } from '../../vault/config/control-plane';
import { dropsFolder } from '../../vault/config/system-folders';
import type { Context } from '../../vault/context';
import { appendLines, ownNotePath, readAllLines, type LineStore } from '../../vault/line-store';

/** Identifies a dropped file across reads. The hashes are stored, so the way they are computed must never change. */
export interface Fingerprint {
  readonly path: string;
  /** The hash of the text, ignoring the line endings that git or an editor may change. */
  readonly digest: string;
  /** Like `digest`, but also ignoring link targets, which Obsidian rewrites, and the status, which agents update. */
  readonly shape: string;
  /** Like `shape`, but also ignoring ticks, layout and the date of the last change. Lines from 0.2.0 have none. */
  readonly gist?: string;
}

/**
 * The files already seen in the record routes. It is stored apart from the records, which may be archived or not synced
 * yet.
 */
export interface DropList {
  /** The folders that set-up has scanned. */
  readonly folders: ReadonlySet<string>;
  /** Files marked `earlier` were there before set-up, and the person keeps those marked `own`. Neither are imported unless chosen. */
  readonly files: readonly (Fingerprint & { readonly action: string })[];
}

type DropListLine =
  { action: 'folder' | 'own'; path: string } | (Fingerprint & { action: 'earlier' | 'taken' | 'own' });

const INTRO =
  'The folders whose dropped jobs and handoffs are taken in, the files that were there earlier, and those that have been taken.';

export function fingerprintOf(path: string, source: string): Fingerprint {
  const text = withoutBom(source).replaceAll('\r\n', '\n').trim();
  const bare = text.replace(
    /\[\[[^\]\n]{0,300}\]\]|\]\([^)\n]{0,300}\)|"status": ?"[^"\n]{0,40}"|^status:.*$/gim,
    '',
  );
  const said = toComposed(bare)
    .replace(
      /^(?:(?:date|last)[ _-]?)?(?:updated|modified):.*$|^[ \t]*[-*+] (?:\[.\])?|✅ \d{4}-\d\d-\d\d/gim,
      '',
    )
    .replace(/\s+/g, '');
  const hash = (each: string) => sha256Hex(each).slice(0, 12);
  return { path, digest: hash(text), shape: hash(bare), gist: isMarkdown(path) ? hash(said) : undefined };
}

export function isSameFile(a: Fingerprint, b: Fingerprint): boolean {
  return (
    a.digest === b.digest || (a.path === b.path && (a.shape === b.shape || (!!a.gist && a.gist === b.gist)))
  );
}

function dropsStore({ control, ids }: Context): LineStore {
  return {
    folder: dropsFolder(control.folders),
    type: 'drops',
    intro: INTRO,
    ownName: `Drops ${ids.device()}.md`,
  };
}

export async function loadDropList(context: Context): Promise<DropList> {
  const lines = (await readAllLines(context.files, dropsStore(context))).map(
    ({ line: { action, first } }) => ({
      action,
      path: first('path') ?? '',
      digest: first('digest') ?? '',
      shape: first('shape') ?? '',
      gist: first('gist'),
    }),
  );
  return {
    folders: new Set(lines.flatMap(({ action, path }) => (action === 'folder' ? path : []))),
    files: lines.filter(({ action }) => action !== 'folder'),
  };
}

export function dropListPath(context: Context): string {
  return ownNotePath(dropsStore(context));
}

export function addToDropList(context: Context, lines: readonly DropListLine[]): Promise<void> {
  const at = timestampIn(context.clock.now(), context.control.policy.timezone);
  return appendLines(
    context,
    dropsStore(context),
    lines.map(({ action, ...fields }) => formatEntryLine({ at, action, text: '', fields })),
  );
}

/**
 * Whether files dropped in a folder are imported. A user's folder that set-up has not scanned may hold years of old
 * files.
 */
export function isWatched(control: ControlPlane, dropList: DropList, folder: string): boolean {
  return dropList.folders.has(folder) || control.folders.homes.some((home) => isWithin(folder, home));
}
