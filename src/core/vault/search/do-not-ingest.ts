import { comparablePath, isWithin, joinPath, nameOf, parentOf } from '../../base/paths';
import { findPropertiesBlock } from '../../markdown/properties/properties-block';
import { readYaml } from '../../markdown/properties/read-properties';
import type { ControlPlane } from '../config/control-plane';
import { routeKindOf } from '../config/route';
import type { Context } from '../context';

const MARK = 'do_not_auto_ingest';
/** The names of a marker file are fixed, so that one note can be checked without listing the folders above it. */
const MARKER_NAMES = ['', '.md', '.txt'].map((extension) => MARK + extension);
const NAMES_MARK = new RegExp(MARK, 'i');
/** YAML 1.2 reads `no` and `off` as text, but nobody means yes by them. */
const UNSET = /^(?:false|no|off|0|)$/i;

/** Whether a note stays out of `context` and of default search. */
export async function isHeldBack(context: Context, path: string, text: string): Promise<boolean> {
  return isInArchive(context.control, path) || hasMarkProperty(text) || isBelowMarker(context, path);
}

export function isInArchive({ routes }: ControlPlane, path: string): boolean {
  return routes.some(
    (route) =>
      route.path !== '' &&
      routeKindOf(route) === 'archive' &&
      isWithin(comparablePath(path), comparablePath(route.path)),
  );
}

/** Whether a file holds back its folder, and everything below it, from `context` and default search. */
export function isMarkerFile(path: string): boolean {
  return MARKER_NAMES.includes(nameOf(path).toLowerCase());
}

/**
 * Whether a note's properties set the mark. Unreadable properties that mention it count too, so that a typo cannot
 * switch it off.
 */
export function hasMarkProperty(text: string): boolean {
  const source = findPropertiesBlock(text)?.source;
  if (source === undefined || !mayBeMarked(source)) return false;
  const { properties, damage } = readYaml(source);
  if (damage) return true;
  return Object.entries(properties).some(([key, value]) => key.toLowerCase() === MARK && isSet(value));
}

/** A quick test to run before `hasMarkProperty`, on the unparsed properties. */
export function mayBeMarked(source: string): boolean {
  return NAMES_MARK.test(source);
}

function isSet(value: unknown): boolean {
  return typeof value === 'string' ? !UNSET.test(value.trim()) : Boolean(value);
}

async function isBelowMarker(context: Context, path: string): Promise<boolean> {
  const folder = parentOf(path);
  for (const name of MARKER_NAMES) {
    const marker = await context.files.locate(joinPath(folder, name)).catch(() => undefined);
    if (marker?.kind === 'file') return true;
  }
  return folder !== '' && isBelowMarker(context, folder);
}
