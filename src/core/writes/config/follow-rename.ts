import * as z from 'zod/mini';
import { comparablePath, isWithin, joinPath, normalizeVaultPath } from '../../base/paths';
import { bomLengthOf } from '../../base/text/lines';
import { escapeRegExp } from '../../base/text/patterns';
import { splice } from '../../base/text/splice';
import { filledText } from '../../base/validation';
import { setProperty } from '../../markdown/properties/set-property';
import type { ControlPlane } from '../../vault/config/control-plane';
import { findSystemFolders } from '../../vault/config/find-home';
import { readOwnership, type NeverRule, type Ownership } from '../../vault/config/ownership';
import { spellsOut } from '../../vault/config/prohibitions';
import { routeNamed, type Route } from '../../vault/config/route';
import { parseRouteMap, placeNodesIn } from '../../vault/config/route-map';
import { defineOperation } from '../../vault/operation';
import { editLogged } from '../commit';

interface Rename {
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
      const { files, control, t } = before;
      const { instructions } = control;
      const moved = (written: string) => movedPlace(written, rename);
      const mapPath = control.mapPath ?? (instructions?.routeMap && moved(instructions.routeMap));
      const mapText = mapPath && (await files.read(mapPath));
      if (!mapPath || !mapText) return;
      const { map, problem } = parseRouteMap(withMovedPlaces(mapText, moved));
      if (problem) return;

      // The log may have moved too, and must not be started anew in the old folder.
      const folders = await findSystemFolders(files, map.routes, mapPath);
      const context = { ...before, control: { ...control, folders } };
      const change = { action: 'route.repoint', summary: t.control.rulesFollowed(rename.from, rename.to) };
      await editLogged(context, mapPath, (text) => withMovedPlaces(text, moved), change);
      if (!instructions) return;
      const edit = (text: string) => {
        const edited = withMovedEntries(
          text,
          readOwnership(instructions.body, map.routes),
          map.routes,
          rename,
        );
        return control.mapPath ? edited : setProperty(edited, 'route_map', mapPath, instructions.path);
      };
      await editLogged(context, instructions.path, edit, change);
    }),
});

/** A quick test that spares `followRename` for the many notes that no rule names. */
export function isNamedByRule(
  { routes, exclude, owners, never, mapPath }: ControlPlane,
  rename: Rename,
): boolean {
  const places = [
    mapPath ?? '',
    ...routes.map(({ path }) => path),
    ...exclude,
    ...owners.flatMap(({ writes }) => writes),
  ];
  return (
    places.some((place) => movedPlace(place, rename) !== place) ||
    never.some((rule) => movedEntry(rule, rename) !== rule.text)
  );
}

/** A place as a rule spells it, after the rename. What follows the renamed part stays, such as a date pattern or a glob. */
function movedPlace(written: string, { from, to }: Rename): string {
  const link = /^\[\[([^\]|#]+)\]\]$/.exec(written.trim())?.[1];
  const path = normalizeVaultPath(link ?? written);
  const [comparable, old] = [comparablePath(path), comparablePath(from)];
  const isNote = link === undefined ? `${comparable}.md` === old : `/${old}`.endsWith(`/${comparable}.md`);
  if (!isNote && !isWithin(comparable, old)) return written;
  const rest = path.split('/').slice(from.split('/').length);
  const result = isNote ? to.replace(/\.md$/, '') : joinPath(to, ...rest);
  return link === undefined ? result + (/[\\/]$/.test(written) ? '/' : '') : `[[${result}]]`;
}

function movedEntry({ text, isProse }: Pick<NeverRule, 'text' | 'isProse'>, rename: Rename): string {
  const { from, to } = rename;
  const isInSentence = isProse && (spellsOut(text, from) || text.includes(`${from}/`));
  return isInSentence ? text.replace(from, () => to) : movedPlace(text, rename);
}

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

/** Changes only table rows. A link there is left to Obsidian, which updates it by itself. */
function withMovedEntries(
  text: string,
  { owners, never }: Ownership,
  routes: readonly Route[],
  rename: Rename,
): string {
  const entries = [
    ...owners.flatMap(({ writes }) => writes.map((each) => ({ text: each, isProse: false }))),
    ...never,
  ];
  const changes = new Map(
    entries
      .filter(
        (entry) =>
          !routeNamed(routes, entry.text.split(':')[0] ?? '') && movedEntry(entry, rename) !== entry.text,
      )
      .map((entry) => [entry.text, movedEntry(entry, rename)]),
  );
  if (changes.size === 0) return text;
  const edge = String.raw`[\x60|｜,;，；、*"“”「」<>]`;
  const anyEntry = new RegExp(
    `(${edge} *)(${[...changes.keys()].map(escapeRegExp).join('|')})(?=[.。]? *(?:${edge}|$))`,
    'gm',
  );
  return text.replace(/^.*[|｜].*$/gm, (row) =>
    row.replace(anyEntry, (_, lead: string, entry: string) => lead + (changes.get(entry) ?? entry)),
  );
}
