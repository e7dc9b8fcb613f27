import { comparablePath, isWithin, joinPath } from '../../base/paths';
import { routeNamed, type Route } from './route';

export const DEFAULT_HOME = 'Signoff';

const ROUTABLE = ['jobs', 'handoffs', 'proposals', 'schedules', 'undo', 'logs'] as const;

/** The product's own folders. It makes each when it first has something to put there. */
export type SystemFolders = Readonly<Record<'signoff' | (typeof ROUTABLE)[number], string>>;

export function systemFoldersOf(routes: readonly Route[]): SystemFolders {
  const folderRouted = (name: string) => {
    const path = routeNamed(routes, name)?.path;
    // A route such as `"logs": "log.md"` names the person's own log, which the product never writes to.
    return path && !/\.(?:md|jsonl?|txt|log)$/i.test(path) ? path : undefined;
  };
  const signoff = folderRouted('signoff') ?? DEFAULT_HOME;
  const others = ROUTABLE.map((name) => [name, folderRouted(name) ?? joinPath(signoff, name)]);
  return { signoff, ...Object.fromEntries(others) } as SystemFolders;
}

export function dismissalsFolder(folders: SystemFolders): string {
  return joinPath(folders.signoff, 'health');
}

export function dropsFolder(folders: SystemFolders): string {
  return joinPath(folders.signoff, 'drops');
}

export function pausesFolder(folders: SystemFolders): string {
  return joinPath(folders.signoff, 'paused');
}

export function auditFolder(folders: SystemFolders): string {
  return joinPath(folders.signoff, 'audit');
}

/** Finished records go here, where nothing that looks for open work has to read them. */
export function finishedFolder(folders: SystemFolders): string {
  return joinPath(folders.signoff, 'finished');
}

/** Whether a path is among the product's records, logs and lists. The rest of its folder may be the person's. */
export function isInSystemFolder(folders: SystemFolders, path: string): boolean {
  const lists = [dismissalsFolder, dropsFolder, pausesFolder, auditFolder, finishedFolder].map((folderIn) =>
    folderIn(folders),
  );
  const own = [...ROUTABLE.map((name) => folders[name]), ...lists];
  return own.some((folder) => isWithin(comparablePath(path), comparablePath(folder)));
}
