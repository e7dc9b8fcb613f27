import { lstatSync, mkdirSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { textHash } from '../../../src/core/base/hash';
import { ConfigProblem } from './config/format';
import { SKILL_TEXT } from './skill';
import { readUserFile, replaceUserFile } from './user-file';
import type { Outcome, Workbench } from './workbench';

export type SkillState = 'current' | 'older' | 'changed' | 'missing' | 'dangling';

export function skillState(bench: Workbench, file: string): SkillState {
  const text = readUserFile(file);
  if (text === null)
    return isLink(dirname(file)) && !bench.machine.exists(dirname(file)) ? 'dangling' : 'missing';
  if (text === SKILL_TEXT) return 'current';
  return hashesOf(bench, file).includes(textHash(text)) ? 'older' : 'changed';
}

export async function addSkill(bench: Workbench, client: string, file: string): Promise<Outcome> {
  const state = skillState(bench, file);
  if (state === 'changed')
    return { action: 'kept', reason: `${file} is not as install wrote it, so it stays.` };
  if (state === 'dangling')
    throw new ConfigProblem('its folder is a link that leads nowhere. Delete that link');
  await bench.record(
    bench.withAdded(file, [{ kind: 'skill', client, file, hash: textHash(SKILL_TEXT) }]),
    () => {
      if (state === 'current') return;
      mkdirSync(dirname(file), { recursive: true });
      replaceUserFile(file, readUserFile(file), SKILL_TEXT);
    },
  );
  return { action: state === 'current' ? 'unchanged' : state === 'older' ? 'updated' : 'added' };
}

export function removeSkill(bench: Workbench, file: string): Outcome {
  const kept = (reason: string): Outcome => ({ action: 'kept', reason });
  const state = skillState(bench, file);
  if (bench.others.some(({ additions }) => additions.some((each) => each.file === file)))
    return kept('Another vault uses it.');
  if (isLink(dirname(file)) || isLink(file))
    return kept('It has become a link, which another program looks after.');
  if (state === 'changed') return kept('It has been changed since.');
  if (!bench.dryRun) rmSync(file, { force: true });
  return { action: 'removed' };
}

function hashesOf({ receipt, others }: Workbench, file: string): string[] {
  return [receipt, ...others]
    .flatMap(({ additions }) => additions)
    .flatMap((each) => (each.kind === 'skill' && each.file === file ? each.hash : []));
}

export function isLink(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ?? false;
}
