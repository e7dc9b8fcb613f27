import type { Phrase } from '../../../locales/catalogue';
import { SignoffError } from '../../base/errors';
import { isMarkdown, isWithin } from '../../base/paths';
import { risksIn, shadowsAmong } from '../../health/instruction-risks';
import type { VaultTree } from '../../markdown/note-index';
import { findName, INSTRUCTIONS_NAME } from '../../vault/config/instructions';
import { routeKindOf, routeNamed, routesHolding, type Route } from '../../vault/config/route';
import { ROUTE_MAP_NAME, ROUTE_MAP_VERSION } from '../../vault/config/route-map';
import { systemFoldersOf, type SystemFolders } from '../../vault/config/system-folders';
import type { Context } from '../../vault/context';
import { guessRoutes, suggestRouteName } from '../../vault/layout/guess-routes';
import { adoptInstructions, newInstructions, type SetupLayout } from './instructions-text';
import { usesRecords } from './record-formats';
import { recordsBase } from './records-base';
import { findRulePlaces } from './rule-places';
import { assistant } from './starters/assistant';
import { numbered } from './starters/numbered';
import type { Starter } from './starters/starter';
import { wiki } from './starters/wiki';

export const PRESETS = ['numbered', 'assistant', 'wiki'] as const;
export type Preset = (typeof PRESETS)[number];

const STARTERS: Record<Preset, Starter> = { numbered, assistant, wiki };

type SetupStep =
  | { readonly action: 'folder'; readonly path: string }
  | { readonly action: 'create'; readonly path: string; readonly text: string }
  | { readonly action: 'extend'; readonly path: string; readonly edit: (text: string) => string };

export interface SetupPlan {
  readonly preset?: Preset;
  readonly mapPath: string;
  /** An existing map is never changed, because running set-up again must not loosen a rule. */
  readonly isNewMap: boolean;
  readonly routes: readonly Route[];
  readonly systemFolders: SystemFolders;
  readonly steps: readonly SetupStep[];
  readonly remarks: readonly Phrase[];
}

export async function planSetup(
  context: Context,
  choice: { preset?: Preset; askFirst: boolean },
): Promise<SetupPlan> {
  const { control, files } = context;
  if (control.problem) throw new SignoffError('invalid-input', control.problem.message);
  const tree = await files.list('');
  const isNewMap = control.mapPath === null;
  const preset = isNewMap
    ? (choice.preset ?? (isEmpty(tree, control.folders) ? 'numbered' : undefined))
    : undefined;
  const starter = preset && STARTERS[preset];
  const proposed = isNewMap ? await proposeRoutes(context, tree, starter) : [];
  const routes = isNewMap
    ? proposed.map((route) => (choice.askFirst ? askingFirst(route) : route))
    : control.routes;
  const systemFolders = isNewMap ? systemFoldersOf(routes) : control.folders;
  const layout = {
    mapPath: control.mapPath ?? ROUTE_MAP_NAME,
    systemFolders,
    usesRecords: await usesRecords(context, systemFolders),
  };

  const existing = new Set([...tree.files, ...tree.folders].map((path) => path.toLowerCase()));
  const layoutSteps: SetupStep[] = [
    ...(isNewMap ? [{ action: 'create', path: layout.mapPath, text: routeMapText(routes) } as const] : []),
    ...[
      ...(starter?.routes ?? []).map(({ path }) => path),
      layout.systemFolders.jobs,
      layout.systemFolders.handoffs,
    ]
      .filter((path) => !isMarkdown(path))
      .map((path) => ({ action: 'folder', path }) as const),
    { action: 'create', ...recordsBase(layout.systemFolders) },
    ...Object.entries(starter?.notes ?? {}).map(
      ([path, text]) => ({ action: 'create', path, text }) as const,
    ),
  ];
  const instructions = await planInstructions(context, layout, starter);
  return {
    ...layout,
    preset,
    isNewMap,
    routes,
    steps: [...layoutSteps.filter(({ path }) => !existing.has(path.toLowerCase())), ...instructions.steps],
    remarks: [
      ...(isNewMap ? dailyRemarks(context, routes) : []),
      ...(!isNewMap && (choice.askFirst || choice.preset) ? [keptMap(layout.mapPath)] : []),
      ...instructions.remarks,
      ...roleRemarks(context),
    ],
  };
}

/** Whether a vault is empty, apart from the product's own folder and the welcome note that Obsidian creates. */
function isEmpty({ files, folders }: VaultTree, systemFolders: SystemFolders): boolean {
  return [...files, ...folders].every(
    (path) => isWithin(path, systemFolders.signoff) || /^(?:Welcome|欢迎|歡迎|Chào mừng)\.md$/.test(path),
  );
}

async function proposeRoutes(context: Context, tree: VaultTree, starter?: Starter): Promise<Route[]> {
  const { control } = context;
  const fromStarter = starter?.routes ?? [];
  const guessed = guessRoutes(tree, control.obsidian).filter(
    ({ name, path }) => !fromStarter.some((route) => route.name === name || route.path === path),
  );
  const routes = (await findRulePlaces(context, tree)).reduce(withGuarded, [...fromStarter, ...guessed]);
  // If records or logs predate set-up, keep their folder so that they are still found.
  const kept = tree.folders.includes(control.folders.signoff)
    ? routes.filter(({ name }) => name !== 'signoff')
    : routes;
  // These folders are made when there is first something to put there.
  const onDemand: Route[] = [
    { name: 'archive', path: 'Archive', write: 'propose' },
    { name: 'signoff', path: control.folders.signoff, write: 'propose' },
  ];
  return [...kept, ...onDemand.filter(({ name }) => !routeNamed(kept, name))];
}

/** Makes changes at a path need approval, with a route of its own only if that takes one. */
function withGuarded(routes: readonly Route[], path: string): Route[] {
  const guarded = routes.map((route) => (isWithin(route.path, path) ? askingFirst(route) : route));
  const [around] = routesHolding(guarded, path).filter((route) => route.path !== '');
  if (!around || around.write === 'propose') return guarded;
  return [...guarded, { name: suggestRouteName(path, routes), path, write: 'propose' }];
}

function askingFirst(route: Route): Route {
  return {
    ...route,
    write: 'propose',
    ...(route.write === 'create' && !routeKindOf(route) && { kind: 'raw' }),
  };
}

/** Formats the route map with one route on each line, so that it is easy to edit by hand. */
function routeMapText(routes: readonly Route[]): string {
  const lines = routes.map(({ name, ...fields }) => {
    const members = Object.entries(fields).map(([key, value]) => `"${key}": ${JSON.stringify(value)}`);
    return `    ${JSON.stringify(name)}: { ${members.join(', ')} }`;
  });
  return `{\n  "version": ${ROUTE_MAP_VERSION},\n  "routes": {\n${lines.join(',\n')}\n  },\n  "exclude": [],\n  "policy": {}\n}\n`;
}

async function planInstructions({ control, files }: Context, layout: SetupLayout, starter?: Starter) {
  const rootNames = await files.listRoot();
  const main = control.instructions?.path ?? INSTRUCTIONS_NAME;
  const steps: SetupStep[] = [];
  const remarks = shadowsAmong(rootNames, main).map(({ message }) => message);
  if (/^claude/i.test(main)) remarks.push((t) => t.setup.onlyClaude(main));
  for (const path of new Set([main, findName(rootNames, 'CLAUDE.md') ?? main])) {
    const text = await files.readForEdit(path);
    if (text === null) {
      steps.push({ action: 'create', path, text: newInstructions(path, layout, starter) });
      continue;
    }
    // Claude Code reads a CLAUDE.md instead of AGENTS.md, unless the one imports the other.
    if (path !== main && /(?:^|\s)@(?:\.\/)?AGENTS\.md/i.test(text)) continue;
    const edit = (current: string) => adoptInstructions(current, path, layout);
    if (edit(text) !== text) steps.push({ action: 'extend', path, edit });
    remarks.push(...risksIn(path, edit(text)).map(({ message }) => message));
  }
  return { steps, remarks };
}

function dailyRemarks({ control }: Context, routes: readonly Route[]): Phrase[] {
  const routed = routeNamed(routes, 'daily')?.path;
  const { dailyFolder } = control.obsidian;
  if (routed === dailyFolder || routed === '') return [];
  return [
    (t) =>
      dailyFolder ? t.setup.dailyFolderGone(dailyFolder, routed) : t.setup.pointDailyNotes(routed ?? ''),
  ];
}

/**
 * Warns of agents with no role. Once any row of the ownership table names a known role, a row that names none has none.
 */
function roleRemarks({ control: { owners, instructions } }: Context): Phrase[] {
  if (!instructions) return [];
  return owners
    .filter(({ roles }) => roles?.length === 0)
    .map(
      ({ agent }) =>
        (t) =>
          t.setup.noRole(agent, instructions.path),
    );
}

function keptMap(path: string): Phrase {
  return (t) => t.setup.keptMap(path);
}
