import { foldPath, isWithin, joinPath } from '../../base/vault/paths';
import { routeNamed, type Route } from './route';

export const DEFAULT_HOME = 'Signoff';

const ROUTABLE = ['jobs', 'handoffs', 'proposals', 'schedules', 'undo', 'logs'] as const;

/** The product's own folders. It makes each when it first has something to put there. */
export type Places = Readonly<Record<'signoff' | (typeof ROUTABLE)[number], string>>;

export function placesOf(routes: readonly Route[]): Places {
  const folderRouted = (name: string) => {
    const path = routeNamed(routes, name)?.path;
    // `"logs": "log.md"` names the vault's own log, which never takes our entries.
    return path && !/\.(?:md|jsonl?|txt|log)$/i.test(path) ? path : undefined;
  };
  const signoff = folderRouted('signoff') ?? DEFAULT_HOME;
  const others = ROUTABLE.map((name) => [name, folderRouted(name) ?? joinPath(signoff, name)]);
  return { signoff, ...Object.fromEntries(others) } as Places;
}

export function dismissalsFolder(places: Places): string {
  return joinPath(places.signoff, 'health');
}

export function dropsFolder(places: Places): string {
  return joinPath(places.signoff, 'drops');
}

export function pausesFolder(places: Places): string {
  return joinPath(places.signoff, 'paused');
}

export function auditFolder(places: Places): string {
  return joinPath(places.signoff, 'audit');
}

/** Finished records go here, where nothing that looks for open work has to read them. */
export function finishedFolder(places: Places): string {
  return joinPath(places.signoff, 'finished');
}

/** Whether a path is among the product's records, logs and lists. The rest of its folder may be the person's. */
export function isOwnPlace(places: Places, path: string): boolean {
  const lists = [dismissalsFolder, dropsFolder, pausesFolder, auditFolder, finishedFolder].map((folderIn) =>
    folderIn(places),
  );
  const own = [...ROUTABLE.map((name) => places[name]), ...lists];
  return own.some((place) => isWithin(foldPath(path), foldPath(place)));
}
