import { readFileSync, readlinkSync } from 'node:fs';
import { hostname } from 'node:os';
import { sha256Hex } from '../../src/core/base/hash';
import { randomId } from '../../src/core/base/random-id';
import { codeOf } from './file-errors';
import { orNothing } from './or-nothing';

/** A name for this process as the holder of a lock. */
export function newOwnerName(): string {
  return `${processSpace()}-${process.pid}-${randomId()}`;
}

/** Undefined for a process of another machine or sandbox, where the same number means another process. */
export function isOwnerAlive(name: string): boolean | undefined {
  const [, space, pid] = /^(\w+)-([1-9]\d*)-/.exec(name) ?? [];
  if (space !== processSpace()) return undefined;
  try {
    process.kill(Number(pid), 0);
  } catch (error) {
    return codeOf(error) === 'ESRCH' ? false : undefined;
  }
  // In a container, nobody may ever collect a process that has died.
  return !/\) Z [^)]*$/.test(orNothing(() => readFileSync(`/proc/${pid}/stat`, 'utf8')) ?? '');
}

let space: string | undefined;

/** The same for all processes that can see each other. On Linux a sandbox has the machine's name, but its own numbers. */
function processSpace(): string {
  const onLinux = () =>
    orNothing(
      () => readlinkSync('/proc/self/ns/pid') + readFileSync('/proc/sys/kernel/random/boot_id', 'utf8'),
    ) ?? randomId();
  return (space ??= sha256Hex(process.platform === 'linux' ? onLinux() : hostname()).slice(0, 12));
}
