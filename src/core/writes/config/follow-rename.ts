import * as z from 'zod/mini';
import { lazy } from '../../base/lazy';
import { comparablePath, isMarkdown, isWithin, joinPath, normalizeVaultPath } from '../../base/paths';
import { bomLengthOf } from '../../base/text/lines';
import { escapeRegExp } from '../../base/text/patterns';
import { splice } from '../../base/text/splice';
import { filledText } from '../../base/validation';
import { setProperty } from '../../markdown/properties/set-property';
import type { ControlPlane } from '../../vault/config/control-plane';
import { findSystemFolders } from '../../vault/config/find-home';
import { readOwnership, type Ownership } from '../../vault/config/ownership';
import { ENTRY_SEPARATOR } from '../../vault/config/ownership-cells';
import { GLOB_SIGN, pathPattern, readPlace, type PathPattern } from '../../vault/config/path-patterns';
import { entryPattern, spellsOut } from '../../vault/config/prohibitions';
import { routeNamed, type Route } from '../../vault/config/route';
import { parseRouteMap, placeNodesIn } from '../../vault/config/route-map';
import { defineOperation } from '../../vault/operation';
import { editLogged, type WriteDetails } from '../commit';
import { agentTablesIn } from './table-edits';

export interface Rename {
  readonly from: string;
  readonly to: string;
}

/** Points the routes, exclusions and ownership entries that named a renamed folder or note to its new path. */
export const followRename = defineOperation({
  name: 'rules.follow-rename',
  access: 'decide',
  // The rename may have taken the route map with it, which breaks the rules until `route_map` follows too.
  isUnstoppable: true,
  input: z.object({ from: filledText, to: filledText }),
  run: (before, rename) =>
    before.files.exclusive(async () => {
      const { files, control, vaultName } = before;
      const { instructions } = control;
      const mapPath = control.mapPath ?? (instructions?.routeMap && movedPath(instructions.routeMap, rename));
      const mapText = mapPath && (await files.read(mapPath));
      if (!mapPath || !mapText) return;
      const old = parseRouteMap(mapText).map;
      const closed = [...old.routes, ...old.outside]
        .filter(({ write }) => write === 'none')
        .map(({ path }) => path);
      const tree = await files.list('');
      const paths = lazy(() => [...tree.folders, ...tree.files].map(comparablePath));
      const follower = { ...rename, vaultName, paths };
      const moved = (written: string) =>
        old.exclude.includes(written) || closed.includes(normalizeVaultPath(written))
          ? movedProhibition(written, pathPattern(written, vaultName), follower)
          : movedPath(written, rename);
      const { map, problem } = parseRouteMap(withMovedPlaces(mapText, moved));
      if (problem) return;

      // The log may have moved too, and must not be started anew in the old folder.
      const folders = await findSystemFolders(files, map.routes, mapPath);
      const context = { ...before, control: { ...control, folders } };
      const change: WriteDetails = {
        action: 'route.repoint',
        summary: (t) => t.control.rulesFollowed(rename.from, rename.to),
      };
      await editLogged(context, mapPath, (text) => withMovedPlaces(text, moved), change);
      if (!instructions) return;
      const edit = (text: string) => {
        const edited = withMovedCells(
          text,
          movedEntries(readOwnership(instructions.body, map.routes), map.routes, follower),
        );
        return control.mapPath ? edited : setProperty(edited, 'route_map', mapPath, instructions.path);
      };
      await editLogged(context, instructions.path, edit, change);
    }),
});

function withMovedPlaces(mapText: string, moved: (written: string) => string): string {
  const start = bomLengthOf(mapText);
  const edits = placeNodesIn(mapText).flatMap((node) => {
    const [written, at] = [String(node.value), start + node.offset];
    return moved(written) === written
      ? []
      : { start: at, end: at + node.length, text: JSON.stringify(moved(written)) };
  });
  return splice(mapText, edits);
}

/** A quick test that spares `followRename` for the many notes that no rule names. */
export function isNamedByRule(
  { routes, owners, prohibitions, mapPath }: ControlPlane,
  rename: Rename,
): boolean {
  const places = [
    mapPath ?? '',
    ...routes.map(({ path }) => path),
    ...owners.flatMap(({ writes }) => writes),
  ];
  return (
    places.some((place) => movedPath(place, rename) !== place) ||
    prohibitions.some(({ matches }) => matches(comparablePath(rename.from)))
  );
}

/** A path after the rename. What follows the renamed part stays, such as a date pattern or a glob. */
export function movedPath(written: string, { from, to }: Rename): string {
  const path = normalizeVaultPath(written);
  if (!isWithin(comparablePath(path), comparablePath(from))) return written;
  return joinPath(to, ...path.split('/').slice(from.split('/').length)) + (/[\\/]$/.test(written) ? '/' : '');
}

interface Follower extends Rename {
  readonly vaultName: string;
  /** Every path of the vault after the rename, in comparable form. */
  readonly paths: () => string[];
}

/**
 * A prohibition that still covers something, such as a folder note or a namesake, must not be taken from that. It stays,
 * and its lost place then comes to the Inbox.
 */
function movedProhibition(written: string, { matches }: PathPattern, follower: Follower): string {
  const { from, to, vaultName } = follower;
  if (follower.paths().some(matches)) return written;
  const { paths, linked } = readPlace(written, vaultName);
  const path = paths.find((each) => movedPath(each, follower) !== each);
  if (path !== undefined && linked === undefined)
    return movedPath(path + (/[\\/]$/.test(written) ? '/' : ''), follower);
  const isItsNote = isMarkdown(from) && matches(comparablePath(from)) && !GLOB_SIGN.test(written);
  const result =
    path !== undefined ? movedPath(path, follower) : isItsNote ? to.replace(/\.md$/, '') : undefined;
  return result === undefined ? written : linked === undefined ? result : `[[${result}]]`;
}

/** The entries of the ownership table that change, with what each becomes. A route's name follows with its route. */
function movedEntries(
  { owners, never }: Ownership,
  routes: readonly Route[],
  follower: Follower,
): Map<string, string> {
  const { from, to, vaultName } = follower;
  const ofNever = never.map(({ text, isProse }): [string, string] => {
    const isInSentence =
      isProse && text.includes(from) && (spellsOut(text, from) || text.includes(`${from}/`));
    return [
      text,
      isInSentence
        ? text.replace(from, () => to)
        : movedProhibition(text, entryPattern(routes, text, vaultName), follower),
    ];
  });
  const ofWrites = owners.flatMap(({ writes }) =>
    writes.map((text): [string, string] => [text, movedPath(text, follower)]),
  );
  return new Map(
    [...ofWrites, ...ofNever].filter(
      ([text, moved]) => moved !== text && !routeNamed(routes, text.split(':')[0] ?? ''),
    ),
  );
}

/** Changes only Writes and Never cells. A link there is left to Obsidian, which updates it by itself. */
function withMovedCells(text: string, changes: ReadonlyMap<string, string>): string {
  if (changes.size === 0) return text;
  const entries = [...changes.keys()].sort((a, b) => b.length - a.length).map(escapeRegExp);
  const anyEntry = new RegExp(String.raw`(^|[^\w/[])(${entries.join('|')})(?![\w/\]])`, 'g');
  const moved = (cell: string) =>
    cell.replace(anyEntry, (_, lead: string, entry: string) => {
      const result = changes.get(entry) ?? entry;
      return lead + (lead !== '`' && ENTRY_SEPARATOR.test(result) ? `\`${result}\`` : result);
    });

  const edits = agentTablesIn(text).flatMap(({ rows, columns }) =>
    rows
      .flatMap(({ cells }) => cells.filter((_, at) => at === columns.writes || at === columns.never))
      .map(({ start, end }) => ({ start, end, text: moved(text.slice(start, end)) })),
  );
  return splice(text, edits);
}
