import { PRODUCT } from '../../base/caller';
import { isObject, type JsonObject } from '../../base/json';
import { comparablePath, compareText, isWithin, nameOf, parentOf } from '../../base/paths';
import { withoutBom } from '../../base/text/decode';
import { lineEndOf } from '../../base/text/lines';
import { archivedRecords } from '../../records/finished-records';
import { loadRecords } from '../../records/load-records';
import { routeKindOf, routesHolding, type RouteKind } from '../../vault/config/route';
import { foldersOf } from '../../vault/config/system-folders';
import type { Context } from '../../vault/context';
import { isLedger } from '../../vault/ledger-name';
import { editLogged } from '../../writes/commit';
import { transitionsOf, type LedgerLine } from './ledger';

/** Other names for a line's fields. The person's scripts read those that their own lines have. */
const OTHER_NAMES: Partial<Record<keyof LedgerLine, RegExp>> = {
  handoff: /^handoff_?id$/i,
  at: /^(?:timestamp|ts|time)$/i,
  by: /^actor$/i,
  tool: /^(?:agent|source_?tool)$/i,
  action: /^event$/i,
  to: /^(?:status|state)$/i,
  title: /^summary$/i,
  path: /^(?:handoff_?)?(?:path|file)$/i,
};

const KEPT_KINDS: readonly (RouteKind | undefined)[] = ['archive', 'raw', 'templates'];

/** Adds to the vault's own ledger the transitions that it lacks. No line is changed, and no ledger is made. */
export async function keepLedger(context: Context): Promise<void> {
  const path = context.control.pause ? undefined : await findLedger(context);
  if (!path) return;
  const { records } = await loadRecords(context, { kinds: ['handoff'] });
  // A dropped file may be half written until it is taken in.
  const stored = [...(await archivedRecords(context, 'handoff')), ...records.filter(({ drop }) => !drop)];
  const change = { action: 'handoff.ledger', summary: nameOf(path) };
  await editLogged(
    { ...context, caller: PRODUCT },
    path,
    (text) => withLines(text, transitionsOf(stored)),
    change,
  );
}

/** Of several, one that a route names comes first, and then the nearest to the handoffs. Archived copies are left alone. */
async function findLedger({ files, control }: Context): Promise<string | undefined> {
  const isKeptAsItIs = (path: string) =>
    control.isExcluded(path) ||
    /(?:^|\/)[^/]*(?:backups?|备份|備份)[^/]*\//i.test(path) ||
    routesHolding(control.routes, path).some(
      (route) => route.path !== '' && KEPT_KINDS.includes(routeKindOf(route)),
    );
  const isRouted = (path: string) =>
    control.routes.some((route) => comparablePath(route.path) === comparablePath(path));
  const nearness = (path: string) =>
    isRouted(path)
      ? Infinity
      : Math.max(
          ...foldersOf(control.folders, 'handoffs').map((folder) =>
            isWithin(folder, parentOf(path)) ? path.length : -path.length,
          ),
        );
  return (await files.list('')).files
    .filter((path) => isLedger(path) && !isKeptAsItIs(path))
    .sort((a, b) => nearness(b) - nearness(a) || compareText(a, b))[0];
}

function withLines(text: string, transitions: readonly LedgerLine[]): string {
  const lines = withoutBom(text)
    .split(/\r\n?|\n/)
    .filter((line) => !/^\s*(?:$|#|\/\/)/.test(line));
  const entries = lines.flatMap(objectIn);
  // It is not JSON Lines, whatever its name says, and a line more would damage it.
  if (entries.length * 2 < lines.length || lines[0]?.trimStart().startsWith('[')) return text;

  const known = new Set(entries.map(({ handoff, id }) => JSON.stringify([handoff, id])));
  const model = entries.filter((entry) => !('handoff' in entry && 'parent' in entry)).pop() ?? {};
  const added = transitions
    .filter(({ handoff, id }) => !known.has(JSON.stringify([handoff, id])))
    .map((line) => JSON.stringify({ ...underOtherNames(line, model), ...line }));
  if (added.length === 0) return text;
  const end = lineEndOf(text);
  return text + (/(?:^\ufeff?|[\r\n])$/.test(text) ? '' : end) + added.join(end) + end;
}

function objectIn(line: string): JsonObject[] {
  try {
    const value: unknown = JSON.parse(line);
    return isObject(value) ? [value] : [];
  } catch {
    return [];
  }
}

function underOtherNames(line: LedgerLine, model: JsonObject): JsonObject {
  const fields = Object.keys(OTHER_NAMES) as (keyof LedgerLine)[];
  return Object.fromEntries(
    Object.entries(model).flatMap(([name, sample]): [string, unknown][] => {
      const field = fields.find((each) => OTHER_NAMES[each]?.test(name));
      if (field === 'at' && typeof sample === 'number')
        return [[name, Math.floor(Date.parse(line.at) / (sample < 1e11 ? 1000 : 1))]];
      return field ? [[name, line[field]]] : [];
    }),
  );
}
