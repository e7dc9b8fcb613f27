import { revertText } from '../../markdown/edits/revert';
import type { Ports } from '../../vault/ports';
import { ABSENT } from '../change';
import type { History } from '../store/history';
import { readText } from '../store/packs';
import type { NetFile } from './net-files';

/** Null means that there is no such file. */
export interface FileTexts {
  readonly before: string | null;
  readonly after: string | null;
}

/** Gives undefined for a version that is no text, or of which no copy is kept. */
export async function textOf(
  ports: Ports,
  history: History,
  hash: string,
): Promise<string | null | undefined> {
  return hash === ABSENT ? null : readText(ports, history, hash);
}

/**
 * The two texts whose difference is what a set did to a file. If someone else edited it in between, their edit is put
 * into both, so that it does not pass for the set's.
 */
export async function textsOf(ports: Ports, history: History, file: NetFile): Promise<FileTexts | undefined> {
  const [first, after] = [
    await textOf(ports, history, file.before),
    await textOf(ports, history, file.after),
  ];
  if (first === undefined || after === undefined) return undefined;
  let before = file.steps.length > 1 ? after : null;
  for (const step of [...file.steps].reverse()) {
    if (before === null) break;
    const [old, fresh] = [
      await textOf(ports, history, step.before),
      await textOf(ports, history, step.after),
    ];
    const merged =
      old !== undefined && typeof fresh === 'string' ? revertText(old ?? '', fresh, before) : undefined;
    before = merged?.collisions.length === 0 ? merged.text : null;
  }
  return { before: before ?? first, after };
}
