import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { decodeText } from '../../../src/core/base/text/decode';
import { fileError } from '../../node/file-errors';
import type { UserMachine } from '../clients/machine';
import { instructionsFixFor, instructionWarnings } from '../install/instructions';
import { isLink } from '../install/own-file';
import { SKILL_NAME, skillIn } from '../install/skill';
import { settingIn } from '../install/user-file';
import { combineResults, OK, problem, UNUSED, type CheckContext, type CheckResult } from './check';
import { checkOwnFile } from './check-own-file';

const FIXES: Readonly<Record<string, string>> = {
  drops: 'Reword that line.',
  cuts: 'Shorten the file, and link to the rest.',
  shadowed: 'Remove that file, or have it point to the instructions.',
};

export function checkInstructions({ session, client, instructions, reinstall }: CheckContext): CheckResult {
  if (!client.instructionsFix) return UNUSED;
  const missing = instructionsFixFor(session.machine, session.vault, client, instructions);
  if (missing?.kind === 'by-hand') return problem('unseen', missing.cause, missing.fix);
  if (missing) {
    const cause =
      missing.kind === 'import' ? `${missing.note} does not import it` : 'its settings do not name it';
    return problem('unseen', `It does not read ${instructions.path}, since ${cause}.`, reinstall);
  }
  const losses = instructionWarnings(client, instructions).map(({ kind, message }): CheckResult => {
    // A client without a fixed limit cuts according to the model, and most models take far more.
    const level = kind === 'cuts' && !client.maxInstructionBytes ? 'note' : 'problem';
    return {
      state: kind === 'cuts' ? 'cut' : 'unseen',
      findings: [{ level, message, fix: FIXES[kind] ?? '' }],
    };
  });
  return combineResults([OK, ...losses]);
}

export function checkSkills(context: CheckContext): CheckResult {
  const { session, client } = context;
  if (!client.skills) return UNUSED;
  try {
    return combineResults([
      checkOwnFile(context, skillIn(client.skills)),
      ...checkOthers(session.machine, client.skills),
    ]);
  } catch (error) {
    return problem('unreadable', fileError(client.skills, error).message, 'Make the skills in it readable.');
  }
}

/** CC Switch links each skill from a master folder, or copies it. Its database holds keys, and is never opened. */
function checkOthers(machine: UserMachine, skills: string): CheckResult[] {
  const own = join(machine.home, '.cc-switch');
  const isUnified = settingIn(join(own, 'settings.json'), 'skillStorageLocation') === 'unified';
  const masters = join(isUnified ? join(machine.home, '.agents') : own, 'skills');
  const namesIn = (folder: string) =>
    machine.list(folder).filter((name) => !name.startsWith('.') && name !== SKILL_NAME);
  const textIn = (folder: string) =>
    machine.exists(join(folder, 'SKILL.md')) ? decodeText(readFileSync(join(folder, 'SKILL.md'))) : undefined;

  const present = namesIn(skills).flatMap((name): CheckResult[] => {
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
  // A missing skill is only a note, since it may be off on purpose. Most clients read the unified folder directly.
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
