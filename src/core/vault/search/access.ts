import { SignoffError } from '../../base/errors';
import { comparablePath } from '../../base/paths';
import { findPropertiesBlock } from '../../markdown/properties/properties-block';
import { readProperties } from '../../markdown/properties/read-properties';
import type { ControlPlane } from '../config/control-plane';
import { routeNamed } from '../config/route';
import { allFolders } from '../config/system-folders';
import { resolveTarget } from '../config/target';
import { namesExcluded } from '../config/withhold';
import type { Context } from '../context';
import type { Located } from '../ports';
import { searchErrors } from './search-errors';

export function isOffLimits(control: ControlPlane, path: string): boolean {
  return control.isExcluded(path) || control.isExcluded(comparablePath(path));
}

/**
 * Whether a text is one of the product's own notes that tells of an excluded note. A log's line about a proposal gives
 * only the note's name, so it cannot be told from the others.
 */
export function tellsOfExcluded(control: ControlPlane, text: string): boolean {
  if (!/^signoff_version:/m.test(findPropertiesBlock(text)?.source ?? '')) return false;
  // The note of a schedule is the person's to write, like any other.
  const { signoff: type } = readProperties(text).properties;
  if (type === 'schedule') return false;
  return (
    !control.areExclusionsKnown ||
    (type === 'log' && text.includes(' · proposal `')) ||
    namesExcluded(control, text)
  );
}

/** Finds where a path really leads. It is refused if the path or its target is off limits, whether or not it exists. */
export async function locateAllowed(context: Context, asked: string): Promise<Located> {
  const { control, files } = context;
  checkExclusionsKnown(context, asked);
  if (isOffLimits(control, asked)) throw searchErrors.outOfReach(asked);
  const located = await files.locate(asked).catch((error: unknown) => {
    throw error instanceof SignoffError && error.code === 'refused'
      ? searchErrors.linkedOutside(asked)
      : error;
  });
  if (isOffLimits(control, located.path)) throw searchErrors.outOfReach(asked);
  return located;
}

/** Finds the folder or note that a route, a target or a path names. Here `daily` means the folder, not today's note. */
export async function locateFolderOrNote(context: Context, target: string): Promise<Located> {
  const { routes, folders } = context.control;
  const route = routeNamed(routes, target.trim());
  const path = route?.path ?? (/^\/?$/.test(target.trim()) ? '' : resolveTarget(context, target));
  const located = await locateAllowed(context, path);
  // The folder of a route is made only when there is something to put in it.
  if (located.kind || route || allFolders(folders).includes(path)) return located;
  const note = await locateAllowed(context, `${path}.md`);
  if (note.kind) return note;
  throw searchErrors.noSuchPlace(
    target,
    routes.map(({ name }) => name),
  );
}

/** Gives the cause while agents are kept from every note, where an empty answer would mislead. `path` is the note asked for. */
export function checkExclusionsKnown({ control, t }: Context, path?: string): void {
  if (control.problem && !control.areExclusionsKnown && (path === undefined || control.isExcluded(path)))
    throw searchErrors.exclusionsUnknown(control.problem.message(t));
}
