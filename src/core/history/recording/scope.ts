import { isTextFile, isWithin, joinPath } from '../../base/paths';
import { MAX_READ_BYTES } from '../../base/limits';
import type { ControlPlane } from '../../vault/config/control-plane';
import { foldersOf, type SystemFolders } from '../../vault/config/system-folders';
import type { Context } from '../../vault/context';
import { isContentHash } from '../change';
import type { History } from '../store/history';

const MAX_ATTACHMENT_BYTES = 10 * 2 ** 20;
const ALL_ATTACHMENTS_BYTES = 200 * 2 ** 20;

/** Whether the history must hold nothing of a path. The map is never left out, or it could hide a change to itself. */
export function isForgotten(control: ControlPlane, path: string): boolean {
  return (
    control.areExclusionsKnown &&
    control.exclude.length > 0 &&
    path !== control.mapPath &&
    control.isExcluded(path.replace(/\/$/, ''))
  );
}

/** Makes the test of whether a path that the history does not know yet may be added to it. */
export function admissionTest(rules: readonly ControlPlane[]): (path: string) => boolean {
  const known = rules.filter(({ areExclusionsKnown }) => areExclusionsKnown);
  const old = rules.flatMap(({ folders }) => oldFormatFolders(folders));
  const controlFiles = rules.flatMap(({ mapPath, instructions }) => [mapPath, instructions?.path]);
  return (path) =>
    (known.length > 0 ? !known.some((control) => isForgotten(control, path)) : controlFiles.includes(path)) &&
    !old.some((folder) => isWithin(path, folder));
}

/** Where 0.2.0 kept as notes what is now in the history and the log. */
function oldFormatFolders(folders: SystemFolders): string[] {
  return [
    ...folders.places.flatMap(({ store, path, isShared }) => (store === 'undo' && !isShared ? path : [])),
    ...folders.homes.map((home) => joinPath(home, 'audit')),
    ...foldersOf(folders, 'schedules').map((folder) => joinPath(folder, 'runs')),
  ];
}

/** Makes the test of whether a file gets a copy. Each attachment that passes takes up some of the room for them. */
export function copyTest({ isPhone }: Context, history: History): (path: string, size: number) => boolean {
  let room: number | undefined;
  const sizeKept = (path: string) => {
    const [, hash = '', size = 0] = history.files.get(path) ?? [];
    return isContentHash(hash) && !isTextFile(path) ? size : 0;
  };
  return (path, size) => {
    if (isTextFile(path)) return size <= MAX_READ_BYTES;
    if (isPhone || size > MAX_ATTACHMENT_BYTES) return false;
    room ??= [...history.files.keys()].reduce((left, each) => left - sizeKept(each), ALL_ATTACHMENTS_BYTES);
    if (size - sizeKept(path) > room) return false;
    room -= size - sizeKept(path);
    return true;
  };
}
