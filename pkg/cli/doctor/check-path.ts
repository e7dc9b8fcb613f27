import { readFileSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { decodeText } from '../../../src/core/base/text/decode';
import { programsOnPath, type UserMachine } from '../clients/machine';
import { isSameCommand } from '../install/launcher';
import type { DoctorFinding } from './check';

/** Larger than any shim that a package manager writes. */
const MAX_SHIM_BYTES = 10_000;

/**
 * Agents with a shell run the first `signoff` on PATH. It may be any program, so it is compared by content and never
 * run.
 */
export function checkOwnCommand(machine: UserMachine): DoctorFinding[] {
  const [first, ...later] = distinctPrograms(machine, 'signoff');
  const own = dirname(machine.realPath(machine.script));
  const isThis = (file: string) => isSameCommand(own, dirname(machine.realPath(file)));
  if (!first || isThis(first) || isShim(machine, first)) return [];
  const hidden = later.find((file) => isThis(file) || isShim(machine, file));
  const message = hidden
    ? `${first} shadows ${hidden} on PATH, and is another program or version.`
    : `The signoff on PATH, ${first}, is another program or version than this one.`;
  const isAnotherBuild = machine.realPath(first).endsWith('signoff.js');
  // An installed version that differs from the one that npx is running now is only worth a note.
  const level = hidden || !isAnotherBuild ? 'problem' : 'note';
  return [{ level, message, fix: 'Remove or update it, or put the right folder first in PATH.' }];
}

/** Only a note, since people often put a wrapper in front of a client on purpose. */
export function checkClientCommand(machine: UserMachine, program: string): DoctorFinding[] {
  const [first, ...later] = distinctPrograms(machine, program);
  if (later.length === 0) return [];
  const fix = 'If that is not the one that you mean, remove it or reorder PATH.';
  return [{ level: 'note', message: `${first} shadows ${later.join(' and ')} on PATH.`, fix }];
}

function distinctPrograms(machine: UserMachine, name: string): string[] {
  const isRunnable = (file: string) => {
    const stats = statSync(file);
    return stats.isFile() && (machine.platform === 'win32' || (stats.mode & 0o111) !== 0);
  };
  const files = programsOnPath(machine, name).filter(isRunnable);
  const real = files.map((file) => machine.realPath(file));
  return files.filter((_, at) => real.indexOf(real[at] ?? '') === at);
}

/** Whether it is a small script that starts `signoff.js`, or a version manager's shim, whose target cannot be read. */
function isShim(machine: UserMachine, file: string): boolean {
  if (/[\\/](?:shims|\.?volta[\\/]bin)[\\/]/i.test(file)) return true;
  try {
    const real = machine.realPath(file);
    return (
      !real.endsWith('signoff.js') &&
      statSync(real).size < MAX_SHIM_BYTES &&
      decodeText(readFileSync(real)).includes('signoff.js')
    );
  } catch {
    return false;
  }
}
