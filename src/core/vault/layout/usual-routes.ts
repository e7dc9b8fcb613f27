import { compareText, isMarkdown, joinPath, nameOf } from '../../base/paths';
import type { VaultTree } from '../../markdown/note-index';
import type { ControlPlane } from '../config/control-plane';
import { routeKindOf, routeNamed, routesHolding, type Route } from '../config/route';
import { bareName } from './folder-meanings';

interface Usual extends Omit<Route, 'name'> {
  /** What people call such a place, as `bareName` gives it. */
  readonly called: RegExp;
  readonly isFolder?: boolean;
  /** Whether a new one goes into the folder of the memory. */
  readonly isMemory?: boolean;
}

/** The routes that memory and recipes write to, each with the place that it gets where the vault has none. */
const USUAL = {
  memory: {
    path: 'Memory',
    write: 'free',
    called: /^(?!hot_)(?:\w+_)?memor(?:y|ies)$|^(?!热|熱).*(?:记忆|記憶)$|^(?:bo_nho|ky_uc)$/,
  },
  hot_memory: {
    path: 'Hot memory.md',
    write: 'free',
    called: /^(?:hot|hot_memory|热记忆|熱記憶)$/,
    isMemory: true,
  },
  troubleshooting: {
    path: 'Troubleshooting.md',
    write: 'append',
    called: /^(?:troubleshoot(?:ing)?|known_issues|xu_ly_su_co)$|排障|故障排[查除]|踩坑|疑難排解/,
    isMemory: true,
  },
  skills: { path: 'Skills', write: 'free', called: /^(?:skills|技能)$/, isFolder: true, isMemory: true },
  inbox: {
    path: 'Inbox',
    write: 'free',
    staleAfterDays: 14,
    called: /^(?:inbox|收件箱|收集箱|收件匣|hop_thu|hop_thu_den)$/,
  },
  reports: { path: 'Reports', write: 'append', called: /^(?:reports|报告|報告|bao_cao)$/, isFolder: true },
  digests: { path: 'Digests', write: 'append', called: /^(?:digests|简报|簡報|ban_tin)$/, isFolder: true },
} satisfies Record<string, Usual>;

export type UsualRoute = keyof typeof USUAL;
export const USUAL_ROUTES = Object.keys(USUAL) as UsualRoute[];

/** Elsewhere, a note called Memory is more likely about that subject. */
const MAX_DEPTH = 3;
const AGENTS_FOLDER =
  /(?:^|_)(?:system|meta|ai|agents?|assistant|hermes|claude|codex|openclaw|memory|he_thong|tro_ly)(?:_|$)|系统|系統|助[手理]|智能[体體]|记忆|記憶/;

/** Makes a route that a map lacks, to the place that the vault has for it, or else to a new one. */
export function missingRoute(name: UsualRoute, tree: VaultTree, routes: readonly Route[]): Route {
  const { path, write, staleAfterDays, isFolder, isMemory }: Usual = USUAL[name];
  const placeCalled = (called: RegExp, places: readonly string[]) =>
    places
      .filter((each) => mayBeAgents(each) && called.test(bareName(each)))
      .filter((each) => !routesHolding(routes, each).some(isKeptAsItIs))
      .sort((a, b) => a.split('/').length - b.split('/').length || compareText(a, b))[0];
  const found = placeCalled(USUAL[name].called, [
    ...(isFolder ? [] : tree.files.filter(isMarkdown)),
    ...tree.folders,
  ]);
  const memory = routeNamed(routes, 'memory')?.path;
  const memoryFolder =
    memory && !isMarkdown(memory)
      ? memory
      : (placeCalled(USUAL.memory.called, tree.folders) ?? USUAL.memory.path);
  return {
    name,
    path: found ?? joinPath(isMemory ? memoryFolder : '', path),
    write,
    ...(staleAfterDays && { staleAfterDays }),
  };
}

/** The places that a new route may lead to. */
export function withoutExcluded({ files, folders }: VaultTree, { isExcluded }: ControlPlane): VaultTree {
  const isOpen = (path: string) => !isExcluded(path);
  return { files: files.filter(isOpen), folders: folders.filter(isOpen) };
}

/** Whether a route leads where the product would put it. Such a place is made when there is first something to keep there. */
export function isMadeOnFirstUse({ name, path }: Route): boolean {
  return USUAL_ROUTES.some((each) => each === name && USUAL[each].path === nameOf(path));
}

/** Whether a path is in the root, or near it below a folder that is named for agents. */
export function mayBeAgents(path: string): boolean {
  const folders = path.split('/').slice(0, -1);
  return (
    folders.length === 0 ||
    (folders.length < MAX_DEPTH && folders.some((name) => AGENTS_FOLDER.test(bareName(name))))
  );
}

function isKeptAsItIs(route: Route): boolean {
  return route.write === 'none' || (route.path !== '' && routeKindOf(route) !== undefined);
}
