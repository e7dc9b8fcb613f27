import { jsonHash } from '../../base/hash';
import { comparablePath, parentOf } from '../../base/paths';
import { DAY } from '../../base/time-units';
import { onlyAdds } from '../../markdown/edits/only-adds';
import { readProperties } from '../../markdown/properties/read-properties';
import { loadRecords } from '../../records/load-records';
import type { SignoffRecord } from '../../records/record';
import { neverRulesOf, ownerOf, readOwnership } from '../../vault/config/ownership';
import { rightsAt, mapRightsAt, routeOf } from '../../vault/config/rights';
import { isDaysInRoot, routeNamed, type Route } from '../../vault/config/route';
import { parseRouteMap } from '../../vault/config/route-map';
import { isSystemRoute } from '../../vault/config/system-folders';
import type { Context } from '../../vault/context';
import { suggestRouteName } from '../../vault/layout/guess-routes';
import { checkWrite } from '../../writes/check-write';
import type { TextChange } from '../../writes/commit';
import { withRoute, withWrite } from '../../writes/config/map-edits';
import { agentTablesIn, withWrites } from '../../writes/config/table-edits';
import { destinationAt } from '../../writes/destination';
import { EDIT_MODES } from '../../writes/request';
import { changeOf, type ProposedChange } from './change';
import { fitPatch } from './fit-patch';

/** The narrowest change to the rules that lets an agent make a proposal's change without asking. */
export interface Allowance {
  /** Set if the map must change. The path is the note, or else its folder. */
  readonly route?: Route;
  /** Set if the ownership table must. */
  readonly writes?: { readonly agent: string; readonly entry: string };
  /** How many like proposals the person has approved lately, if they are enough to suggest this. */
  readonly approvals?: number;
}

const SUGGESTED_AFTER = 3;
const LOOK_BACK = 30 * DAY;

/** Undefined where no rule is the reason, or none may be changed so: for a control file, for code, for a move. */
export async function planAllowance(
  context: Context,
  record: SignoffRecord,
): Promise<{ allowance: Allowance; edits: TextChange[] } | undefined> {
  const { control, files } = context;
  const change = changeOf(record.payload);
  const { path } = change;
  const mode = EDIT_MODES.find((each) => each === change.mode);
  if (record.status !== 'pending' || !mode || change.fold || change.promotion || !control.mapPath)
    return undefined;
  const before = await files.read(path);
  const { text: after } = fitPatch(context, change, before);
  if (after === undefined) return undefined;
  const asAuthor = { ...context, caller: record.trail[0]?.by ?? '' };
  const file = { ...(await destinationAt(asAuthor, path)), text: before };
  const lets = (rights: typeof file.rights) =>
    rights.write !== 'none' && !checkWrite(asAuthor, { ...file, rights }, { mode, after });
  if (file.rights.write === 'none' || lets(file.rights)) return undefined;

  const like = await likeApprovals(context, change);
  const isSuggested = like.length >= SUGGESTED_AFTER;
  const place = placeFor(
    context,
    path,
    before === null || (isSuggested && like.some((each) => each !== path)),
  );
  // `create` would be narrower for a new note, but it also marks a folder as raw sources.
  const write = before === null || mode === 'append' || onlyAdds(before, after) ? 'append' : 'free';
  const there = control.routes.filter(
    (route) => comparablePath(route.path) === comparablePath(place) && !isSystemRoute(route.name),
  );
  const name = there[0]?.name ?? (suggestRouteName(place, control.routes) || 'allowed');
  const route = lets(mapRightsAt(asAuthor, path)) ? undefined : ({ name, path: place, write } as const);

  const map = (await files.readForEdit(control.mapPath)) ?? '';
  const edits: TextChange[] = [];
  let ruled = asAuthor;
  if (route) {
    const edited =
      there.length > 0
        ? there.reduce((text, each) => withWrite(text, each.name, write), map)
        : withRoute(map, route);
    edits.push({ path: control.mapPath, before: map, after: edited });
    ruled = { ...ruled, control: { ...control, routes: parseRouteMap(edited).map.routes } };
  }
  // A new route's name must not give a Never cell another meaning.
  const never = (each: Context) => jsonHash(neverRulesOf(each.control, each.caller));
  if (route && there.length === 0 && control.never.some(({ text }) => routeNamed([route], text)))
    return undefined;
  const approvals = isSuggested ? like.length : undefined;
  if (lets(rightsAt(ruled, path))) return { allowance: { route, approvals }, edits };

  const source = control.instructions?.path;
  const text = source && (await files.readForEdit(source));
  if (!source || !text) return undefined;
  const agent = ownerOf(control.owners, ruled.caller)?.agent ?? ruled.caller;
  const writes = { agent, entry: route?.name ?? there[0]?.name ?? place };
  for (const table of agentTablesIn(text).filter(({ columns }) => columns.writes >= 0)) {
    const edited = withWrites(text, table, agent, writes.entry);
    const ownership = readOwnership(edited.slice(readProperties(edited).bodyStart), ruled.control.routes);
    const owned = { ...ruled, control: { ...ruled.control, ...ownership } };
    if (lets(rightsAt(owned, path)) && never(owned) === never(asAuthor))
      return {
        allowance: { route, writes, approvals },
        edits: [...edits, { path: source, before: text, after: edited }],
      };
  }
  return undefined;
}

/** A rule for one day's note, or for a note that is not there yet, would never be of use again. */
function placeFor(context: Context, path: string, isForFolder: boolean): string {
  const route = routeOf(context, path);
  // All routes to a place get the new rule, and in the root any other than the daily one holds the whole vault.
  const sharesRoot =
    route?.path === '' && context.control.routes.some((each) => each.path === '' && !isDaysInRoot(each));
  if (route && !sharesRoot && (route.name === 'daily' || route.path === path)) return route.path;
  return (isForFolder && parentOf(path)) || path;
}

/** The paths of the proposals that the person has lately approved in the same folder or, in the root, for the same note. */
async function likeApprovals(context: Context, { path }: ProposedChange): Promise<string[]> {
  const since = context.clock.now().getTime() - LOOK_BACK;
  const { records } = await loadRecords(context, { kinds: ['proposal'] });
  return records
    .filter(({ status, last }) => status === 'applied' && Date.parse(last.at) >= since)
    .map(({ payload }) => changeOf(payload))
    .filter(({ to, fold, amended }) => to === undefined && !fold && !amended)
    .map((change) => change.path)
    .filter((each) => (parentOf(path) === '' ? each === path : parentOf(each) === parentOf(path)));
}
