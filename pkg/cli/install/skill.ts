import { join } from 'node:path';
import type { OwnFile } from './own-file';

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

export function skillIn(skills: string): OwnFile {
  return { kind: 'skill', file: join(skills, SKILL_NAME, 'SKILL.md'), text: SKILL_TEXT };
}
