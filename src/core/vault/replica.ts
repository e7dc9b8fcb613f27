import { textHash } from '../base/hash';
import { joinPath } from '../base/paths';
import { GITIGNORE, listHidden, makeHiddenFolder, saveHidden } from './hidden-files';
import type { Ports } from './ports';

/*
 * A replica is one disk's copy of the vault. Each has a history of its own, because a sync service may deliver the hidden
 * folder before the notes, and a note that has not arrived yet must not look deleted. The plugin and the command on one
 * computer are two devices of one replica. They find each other by the time at which the hidden folder came to be on
 * that disk, and remember it in an empty file named `<device>.<replica>`.
 */

const MEMBERS = 'devices';
/** Some disks give a new time of birth at every mount, and must not fill the folder. */
const MOST_DISKS = 20;

export interface Replica {
  readonly id: string;
  readonly devices: ReadonlySet<string>;
  /** The other replicas, whose histories came here by a sync or with a copy of the vault. */
  readonly others: readonly string[];
}

type Device = Pick<Ports, 'files' | 'ids' | 'isPhone'>;

export function historyFolder(replica: string): string {
  return joinPath('history', replica);
}

/** Writes nothing. */
export async function findReplica(device: Device): Promise<Replica> {
  const members = await loadMembers(device);
  const own = device.ids.device();
  let id = members.get(own);
  if (!id) {
    const disk = (await diskKey(device)) ?? own;
    id = members.get(disk) ?? disk;
  }
  return {
    id,
    devices: new Set([own, ...[...members].flatMap(([member, replica]) => (replica === id ? member : []))]),
    others: [...new Set(members.values())].filter((replica) => replica !== id),
  };
}

/** Enters this device in its replica, unless it is there already. Returns the replica's id. */
export async function joinReplica(device: Device): Promise<string> {
  const { files, ids } = device;
  await makeHiddenFolder(files);
  const members = await loadMembers(device);
  const disk = await diskKey(device);
  const id = members.get(ids.device()) ?? (disk && members.get(disk)) ?? disk ?? ids.device();
  // A vault that has moved to another disk keeps its replica, and a device that comes later must find that.
  const hasMoved = disk && disk !== id && members.size < MOST_DISKS;
  for (const member of [ids.device(), ...(hasMoved ? [disk] : [])])
    if (!members.has(member)) await saveHidden(files, joinPath(MEMBERS, `${member}.${id}`), '');
  return id;
}

async function loadMembers({ files }: Device): Promise<Map<string, string>> {
  const names = (await listHidden(files, MEMBERS)).sort().reverse();
  return new Map(
    names.flatMap((name) => (/^\w+\.\w+$/.test(name) ? [name.split('.') as [string, string]] : [])),
  );
}

/** A phone shares its disk with no other program, and iCloud may have given the file its original time. */
async function diskKey({ files, isPhone }: Device): Promise<string | undefined> {
  const birth = isPhone ? undefined : await files.birthOfHidden(GITIGNORE);
  return birth === undefined ? undefined : textHash(String(birth)).slice(0, 8);
}
