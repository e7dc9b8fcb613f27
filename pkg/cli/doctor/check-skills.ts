import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { decodeText } from '../../../src/core/base/text/decode';
import { fileError } from '../../node/file-errors';
import type { Machine } from '../clients/machine';
import { SKILL_NAME, skillFileIn } from '../install/skill';
import { isLink, skillState } from '../install/skill-file';
import { settingIn } from '../install/user-file';
import { OK, problem, together, UNUSED, type Checkup, type Result } from './checkup';

export function checkSkills(checkup: Checkup): Result {
  const { bench, client } = checkup;
  if (!client.skills) return UNUSED;
  try {
    return together([
      checkOurs(checkup, skillFileIn(client.skills)),
      ...checkOthers(bench.machine, client.skills),
    ]);
  } catch (error) {
    return problem('unreadable', fileError(client.skills, error).message, 'Make the skills in it readable.');
  }
}

function checkOurs({ bench, client, reinstall }: Checkup, file: string): Result {
  switch (skillState(bench, file)) {
    case 'current':
      return OK;
    case 'missing':
      return bench.receipt.clients.some(({ name }) => name === client.name)
        ? problem('missing', `${file} is missing.`, reinstall)
        : UNUSED;
    case 'dangling':
      return problem('dangling', `${dirname(file)} is a link that leads nowhere.`, `Delete it. ${reinstall}`);
    case 'older':
      return {
        state: 'ok',
        findings: [{ level: 'note', message: `${file} is from another version.`, fix: reinstall }],
      };
    case 'changed':
      return problem(
        'drifted',
        `${file} is not as install wrote it.`,
        `Move your own rules to AGENTS.md, and delete the file. ${reinstall}`,
      );
  }
}

/** CC Switch links each skill from a master folder, or copies it. Its database holds keys, and is never opened. */
function checkOthers(machine: Machine, skills: string): Result[] {
  const own = join(machine.home, '.cc-switch');
  const isUnified = settingIn(join(own, 'settings.json'), 'skillStorageLocation') === 'unified';
  const masters = join(isUnified ? join(machine.home, '.agents') : own, 'skills');
  const namesIn = (folder: string) =>
    machine.list(folder).filter((name) => !name.startsWith('.') && name !== SKILL_NAME);
  const textIn = (folder: string) =>
    machine.exists(join(folder, 'SKILL.md')) ? decodeText(readFileSync(join(folder, 'SKILL.md'))) : undefined;

  const present = namesIn(skills).flatMap((name): Result[] => {
    const folder = join(skills, name);
    if (isLink(folder) && !machine.exists(folder))
      return [
        problem(
          'dangling',
          `${folder} is a link that leads nowhere.`,
          'Delete it, or restore what it led to.',
        ),
      ];
    const [copy, master] = [textIn(folder), textIn(join(masters, name))];
    if (copy === undefined || master === undefined || copy === master) return [];
    const fix = 'Keep the better text there, delete the copy, and switch the skill on again in CC Switch.';
    return [problem('drifted', `${folder} differs from its master, ${join(masters, name)}.`, fix)];
  });
  // Only that database says whether a skill is off on purpose. Most clients read the unified folder themselves.
  const absent = isUnified
    ? []
    : namesIn(masters).filter((name) => textIn(join(masters, name)) && !namesIn(skills).includes(name));
  if (absent.length === 0) return present;
  const message = `It lacks these skills of CC Switch: ${absent.join(', ')}.`;
  return [
    ...present,
    {
      state: 'ok',
      findings: [{ level: 'note', message, fix: 'If it should have them, switch them on there.' }],
    },
  ];
}
