import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { makeVault, scratchFolder } from './vault';

/** Git's merge, so that the tests do not rest on one of our own making. */
function mergeLines(ours, base, theirs, ...flags) {
  const folder = scratchFolder();
  const files = Object.entries({ ours, base, theirs }).map(([name, text]) => {
    writeFileSync(join(folder, name), text);
    return name;
  });
  const { stdout, error } = spawnSync('git', ['merge-file', '-p', ...flags, ...files], { cwd: folder });
  if (error) throw error;
  return stdout.toString();
}

/** What each kind of sync makes of a file that both devices changed. */
export const SYNCS = {
  'a line merge': (path, ...texts) => ({ [path]: mergeLines(...texts, '--union') }),
  'a merge with conflict markers': (path, ...texts) => ({ [path]: mergeLines(...texts) }),
  'a conflict copy': (path, ours, _, theirs) => ({
    [path]: ours,
    [path.replace(/\.md$/, ' (Conflicted copy phone 202612251000).md')]: theirs,
  }),
};

/** A second device with the same files, whose clock is off by `skewHours`. `sync` makes the two alike again. */
export function goOffline(desk, { resolve, skewHours }) {
  let base = desk.snapshot();
  const phone = makeVault(base, { device: 'device02' });
  phone.setNow(new Date(desk.session('').clock.now().getTime() + skewHours * 3_600_000).toISOString());

  const sync = () => {
    const [ours, theirs] = [desk.snapshot(), phone.snapshot()];
    const merged = {};
    for (const path of new Set([...Object.keys(ours), ...Object.keys(theirs)])) {
      const [mine, was, other] = [ours[path], base[path], theirs[path]];
      const isOneSided = mine === other || mine === was || other === was || !mine || !other;
      const taken = mine === was ? other : other === was ? mine : (mine ?? other);
      Object.assign(merged, isOneSided ? { [path]: taken } : resolve(path, mine, was ?? '', other));
    }
    for (const [device, held] of [
      [desk, ours],
      [phone, theirs],
    ]) {
      for (const [path, text] of Object.entries(merged)) {
        if (text !== held[path]) (text === undefined ? device.remove : device.write)(path, text);
      }
    }
    base = desk.snapshot();
  };
  return { phone, sync };
}
