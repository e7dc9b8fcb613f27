import { isMarkdown, joinPath } from '../../base/paths';
import { routeNamed } from '../../vault/config/route';
import type { Context } from '../../vault/context';
import { isOffLimits } from '../../vault/search/access';
import { neededRoute } from '../../writes/config/needed-routes';

/** The memory routes, each with the name of the note that takes untitled entries when the route is a folder. */
const USUAL_NOTES = {
  hot_memory: 'Hot memory',
  memory: 'Memory',
  troubleshooting: 'Troubleshooting',
  skills: 'Skills',
  inbox: 'Unsorted',
};

export type MemoryRoute = keyof typeof USUAL_NOTES;

export interface MemoryLocation {
  readonly note: string;
  /** Set where the route is a folder. */
  readonly folder?: string;
}

export async function findMemoryLocation(
  context: Context,
  name: MemoryRoute,
): Promise<MemoryLocation | undefined> {
  return routeNamed(context.control.routes, name) && getMemoryLocation(context, name);
}

/** Where the map lacks the route, this is the place that its first use would give it. */
export async function getMemoryLocation(context: Context, name: MemoryRoute): Promise<MemoryLocation> {
  const { files } = context;
  const { path } = await neededRoute(context, name);
  const spelled = async (each: string) => (await files.locate(each)).path;
  if (isMarkdown(path)) return { note: await spelled(path) };
  if (path && !(await files.locate(path)).kind && (await files.stat(`${path}.md`)))
    return { note: `${path}.md` };
  return { note: await spelled(joinPath(path, `${USUAL_NOTES[name]}.md`)), folder: await spelled(path) };
}

export async function notesAt(context: Context, location: MemoryLocation | undefined): Promise<string[]> {
  if (!location) return [];
  const paths =
    location.folder === undefined ? [location.note] : (await context.files.list(location.folder)).files;
  return paths.filter((path) => isMarkdown(path) && !isOffLimits(context.control, path)).sort();
}
