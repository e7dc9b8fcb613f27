import { lstatSync, mkdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { textHash } from '../../../src/core/base/hash';
import { ConfigProblem } from './config/format';
import type { InstallSession, StepResult } from './install-session';
import { readUserFile, replaceUserFile } from './user-file';

export const SKILL_NAME = 'vault-signoff';

/*
 * One text serves every vault, so it holds no path or name that Hermes's scanner could distrust. That scanner also
 * refuses a skill in which a verb like "write" comes before the name of an instructions file.
 */
export const SKILL_TEXT = `---
name: ${SKILL_NAME}
description: Work in the person's Obsidian vault by its rules. Use when a task reads, searches or changes their notes, takes a job from the vault, or should leave a handoff there.
---

# Working in the vault

Each vault has its own MCP server, whose name begins with \`signoff-\`. With several, do not go by the rest of that name: a server's instructions and the top of its \`context\` say which vault it is. Use the one that the task is about, or ask.

1. **Read the context first.** The \`context\` tool gives the vault's rules, its routes, what you may do in each, and your open jobs.
2. **Look before adding.** Use \`search\`, \`read\` and \`list\`, and extend a note that exists sooner than start another.
3. **Write by route**, with the \`write\` tool instead of file tools or the shell. A target is a route such as \`daily\`, \`route:Sub/Note.md\`, or a path. The outcome \`proposed\` means that the person decides: say so, pass on the link, and carry on.
4. **Use wikilinks**, as in \`[[Note]]\`, and link each new note from one that exists.
5. **Keep scratch files in the \`scratch\` route**, or outside the vault if it has none.
6. **End with a handoff** when you have changed something. Give the \`handoff\` tool a summary, the changes, how you verified them, and how to roll them back.

\`job\` plans, claims and reports jobs, \`log\` records what happened, \`health\` finds dead links and stale notes, and \`status\` lists what awaits the person. \`records\` looks up jobs, handoffs, proposals, schedules and the log, \`run\` starts and ends a scheduled run, and \`memory\` is for daily notes, things to remember and hot memory. Only the person approves.
`;

export function skillFileIn(skills: string): string {
  return join(skills, SKILL_NAME, 'SKILL.md');
}

type SkillState = 'current' | 'older' | 'changed' | 'missing' | 'dangling';

export function skillState(session: InstallSession, file: string): SkillState {
  const text = readUserFile(file);
  if (text === null)
    return isLink(dirname(file)) && !session.machine.exists(dirname(file)) ? 'dangling' : 'missing';
  if (text === SKILL_TEXT) return 'current';
  return hashesOf(session, file).includes(textHash(text)) ? 'older' : 'changed';
}

export async function addSkill(session: InstallSession, client: string, file: string): Promise<StepResult> {
  const state = skillState(session, file);
  if (state === 'changed')
    return { action: 'kept', reason: `${file} is not as install wrote it, so it stays.` };
  if (state === 'dangling')
    throw new ConfigProblem('its folder is a link that leads nowhere. Delete that link');
  await session.record(
    session.withAdded(file, [{ kind: 'skill', client, file, hash: textHash(SKILL_TEXT) }]),
    () => {
      if (state === 'current') return;
      mkdirSync(dirname(file), { recursive: true });
      replaceUserFile(file, readUserFile(file), SKILL_TEXT);
    },
  );
  return { action: state === 'current' ? 'unchanged' : state === 'older' ? 'updated' : 'added' };
}

export function removeSkill(session: InstallSession, file: string): StepResult {
  const kept = (reason: string): StepResult => ({ action: 'kept', reason });
  const state = skillState(session, file);
  if (session.others.some(({ additions }) => additions.some((each) => each.file === file)))
    return kept('Another vault uses it.');
  if (isLink(dirname(file)) || isLink(file))
    return kept('It has become a link, which another program looks after.');
  if (state === 'changed') return kept('It has been changed since.');
  if (!session.dryRun) rmSync(file, { force: true });
  return { action: 'removed' };
}

function hashesOf({ manifest, others }: InstallSession, file: string): string[] {
  return [manifest, ...others]
    .flatMap(({ additions }) => additions)
    .flatMap((each) => (each.kind === 'skill' && each.file === file ? each.hash : []));
}

export function isLink(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ?? false;
}
