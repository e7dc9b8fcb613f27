import type { Phrase } from '../../../locales/catalogue';
import { PERSON } from '../../base/caller';
import { SignoffError } from '../../base/errors';
import { isMarkdown, isWithin } from '../../base/paths';
import { risksIn, shadowsAmong } from '../../health/instruction-risks';
import type { VaultTree } from '../../markdown/note-index';
import { findSystemFolders } from '../../vault/config/find-home';
import { findName, INSTRUCTIONS_NAME } from '../../vault/config/instructions';
import { routeNamed, type Route } from '../../vault/config/route';
import { ROUTE_MAP_NAME, ROUTE_MAP_VERSION } from '../../vault/config/route-map';
import { systemFoldersOf, type SystemFolders } from '../../vault/config/system-folders';
import type { Context } from '../../vault/context';
import { isMadeOnFirstUse } from '../../vault/layout/usual-routes';
import { withRoute, withWrite } from '../../writes/config/map-edits';
import { adoptInstructions, newInstructions, type SetupLayout } from './instructions-text';
import { askingFirst, routesForNewMap, routesForOpenMap } from './propose-routes';
import { usesRecords } from './record-formats';
import { recordsBase } from './records-base';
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
  readonly isNewMap: boolean;
  /** Whether the plan depends on set-up's one question. */
  readonly asks: boolean;
  readonly routes: readonly Route[];
  /** The names of the routes whose place is not there, and that set-up does not make. */
  readonly madeOnFirstUse: readonly string[];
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
  // Running set-up again must not loosen a rule, so only the person answers for a map that is there, and only once.
  const answers = !isNewMap && control.unanswered.length > 0 && context.caller === PERSON;
  const asks = isNewMap || answers;
  const proposed = isNewMap
    ? await routesForNewMap(context, tree, starter)
    : answers
      ? await routesForOpenMap(context, tree)
      : control.routes;
  const routes = asks && choice.askFirst ? proposed.map(askingFirst) : proposed;
  const systemFolders = isNewMap
    ? systemFoldersOf(routes)
    : answers
      ? await findSystemFolders(files, routes, control.mapPath)
      : control.folders;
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
      ...(asks && !starter ? newDailyFolder(context, routes) : []),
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
    asks,
    madeOnFirstUse: routes
      .filter((route) => isMadeOnFirstUse(route) && !existing.has(route.path.toLowerCase()))
      .filter((route) => !layoutSteps.some(({ path }) => path === route.path))
      .map(({ name }) => name),
    steps: [
      ...(answers ? [answerStep(context, layout.mapPath, routes)] : []),
      ...layoutSteps.filter(({ path }) => !existing.has(path.toLowerCase())),
      ...instructions.steps,
    ],
    remarks: [
      ...(isNewMap ? dailyRemarks(context, routes) : []),
      ...(!asks && (choice.askFirst || choice.preset) ? [keptMap(layout.mapPath)] : []),
      ...(!asks && control.unanswered.length > 0 ? [unansweredMap(layout.mapPath)] : []),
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

/** Obsidian does not make the folder that its Daily notes setting names. */
function newDailyFolder({ control }: Context, routes: readonly Route[]): string[] {
  const { dailyFolder } = control.obsidian;
  return dailyFolder && routeNamed(routes, 'daily')?.path === dailyFolder ? [dailyFolder] : [];
}

function answerStep({ control }: Context, path: string, routes: readonly Route[]): SetupStep {
  const withAnswer = (text: string, { name, path, write }: Route) =>
    routeNamed(control.routes, name) ? withWrite(text, name, write) : withRoute(text, { name, path, write });
  const open = routes.filter(({ write }) => write !== 'none');
  return { action: 'extend', path, edit: (text) => open.reduce(withAnswer, text) };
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
  if (routed === undefined || routed === dailyFolder || routed === '') return [];
  return [
    (t) => (dailyFolder ? t.setup.dailyFolderGone(dailyFolder, routed) : t.setup.pointDailyNotes(routed)),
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

function unansweredMap(path: string): Phrase {
  return (t) => t.setup.unanswered(path);
}

function keptMap(path: string): Phrase {
  return (t) => t.setup.keptMap(path);
}
