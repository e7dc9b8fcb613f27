import { lineEndOf, linesOf, type Line } from '../../base/text/lines';
import { listHeadings, readHeading } from '../../markdown/blocks/headings';
import { readProperties } from '../../markdown/properties/read-properties';
import { setProperty } from '../../markdown/properties/set-property';
import type { SystemFolders } from '../../vault/config/system-folders';
import type { Starter } from './starters/starter';

/*
 * Hermes drops a whole AGENTS.md when its scanner meets an HTML comment with a word like "system", an invisible
 * character, or a phrase like "check in with". So these texts have no marker comments, and a test checks their wording.
 */

const SECTION_HEADING = '## Vault Signoff';

export interface SetupLayout {
  readonly mapPath: string;
  readonly systemFolders: SystemFolders;
  /** Whether the vault has a job or a handoff. */
  readonly usesRecords: boolean;
}

/** Stands in for the formats, so that agents leave no jobs or handoffs with a person who has no use for them. */
const NO_RECORDS =
  '- This vault has no jobs or handoffs yet, so leave none unless you are asked to. Their formats replace this line when it has.';

function section({ mapPath, systemFolders, usesRecords }: SetupLayout): string {
  return `${SECTION_HEADING}

- \`${mapPath}\` says where notes belong and how you may write there: \`free\`; \`append\` (only add lines or tick); \`create\` (only new notes); \`propose\` (ask first, also for unlisted paths); \`none\`.
- With the Vault Signoff tools, start with the context tool and change notes only with the write tool. With the command, use \`signoff context\` and \`signoff write\`, and pass \`--agent <your name>\`; exit code 5 means not written, but proposed.
- Move or rename with the write tool's mode \`move\` or \`signoff move FROM TO\`, never with \`mv\`, so that links keep working.
- Without either, keep to the same rules with your own tools. Do nothing while \`${systemFolders.signoff}/\` has a folder named paused with a note in it.
${usesRecords ? recordFormats(systemFolders) : NO_RECORDS}
- Only the person approves. Leave notes that have a \`signoff\` property as they are.
`;
}

function recordFormats({ jobs, handoffs }: SystemFolders): string {
  return `- Without the tools or the command, ask for approval by saving a new JSON file in \`${jobs}/\`: \`{"jobId": "<a new id each time>", "agent": "<your name>", "actor": "<channel>:<who asked>", "intent": "...", "allowedActions": ["write_files"], "plan": ["..."]}\`. A note with that id appears beside it. When its \`signoff_status\` is \`queued\`, do the job once, as you sent it.
- Without them, report finished work with a new JSON file in \`${handoffs}/\`: \`{"tool": "<your name>", "job": "<its id, if any>", "summary": "...", "changes": ["..."], "verification": ["..."], "rollback": "..."}\`.`;
}

/** Puts the formats in place of the line that stands in for them. If the person changed or removed it, nothing changes. */
export function withRecordFormats(text: string, systemFolders: SystemFolders): string {
  if (!text.includes(NO_RECORDS)) return text;
  const line = linesOf(text).find((each) => each.fence === null && each.text.trimEnd() === NO_RECORDS);
  if (!line) return text;
  const formats = recordFormats(systemFolders).replaceAll('\n', lineEndOf(text));
  return text.slice(0, line.start) + formats + text.slice(line.start + NO_RECORDS.length);
}

const WORKING_RULES = `## Working rules

1. Read the control plane first: this file, the route map, and the notes under \`read_first\`, if any.
2. Trust the live state over any instruction. Where a note and the real system differ, the system is right: say so when you report.
3. Write by route, and link notes with wikilinks. Link every new note from one that exists.
4. Archive, never delete.
5. Interactive work goes to an executor. Narrow recurring work goes to a schedule, once it has succeeded by hand. Plans go into notes.
`;

function ownership({ writes }: Starter): string {
  const cell = (routes: readonly string[]) => routes.map((route) => `\`${route}\``).join(', ');
  return `## Who owns what

An agent that is not in this table has no role: it can read, propose and submit. Add a row for each agent that works here.

| Agent | Role | Writes | Never |
| --- | --- | --- | --- |
| hermes | coordinator, planner, executor | ${cell(writes.coordinator)} | |
| claude | planner, executor, reviewer | ${cell(writes.workers)} | |
| codex | planner, executor, reviewer | ${cell(writes.workers)} | |
`;
}

/**
 * The text of a new AGENTS.md. Only a starter vault gets the ownership table, which in an existing vault would take
 * every role from the agents that already work there.
 */
export function newInstructions(path: string, layout: SetupLayout, starter?: Starter): string {
  const parts = [
    '# Rules for agents\n',
    section(layout),
    WORKING_RULES,
    ...(starter ? [ownership(starter)] : []),
  ];
  const text = setProperty(`\n${parts.join('\n')}`, 'route_map', layout.mapPath, path);
  return starter ? setProperty(text, 'read_first', [...starter.readFirst], path) : text;
}

/**
 * Adds `route_map` and the section, and keeps every other byte. The section goes near the top, because Codex cuts
 * the end of a long file and Hermes its middle.
 */
export function adoptInstructions(text: string, path: string, layout: SetupLayout): string {
  const { properties, bodyStart } = readProperties(text);
  const lines = linesOf(text).filter((line) => line.start >= bodyStart && line.fence === null);
  const hasSection = listHeadings(text).some(({ title }) => title === 'Vault Signoff');
  const completed = layout.usesRecords ? withRecordFormats(text, layout.systemFolders) : text;
  const result = hasSection ? completed : insertSection(text, bodyStart, lines, section(layout));
  return properties.route_map ? result : setProperty(result, 'route_map', layout.mapPath, path);
}

/**
 * Our section goes before the file's first section if that starts within this many characters, else below the title.
 */
const NEAR_TOP = 1500;

/** Other tools mark the blocks that they rewrite with comments, so the section goes before the first one. */
const COMMENT_OPENING = /<!--|%%/;

function insertSection(
  text: string,
  bodyStart: number,
  lines: ReturnType<typeof linesOf>,
  added: string,
): string {
  const first = lines.find((line) => line.text.trim() !== '');
  const title =
    first && readHeading(first.text)?.level === 1 && !COMMENT_OPENING.test(first.text) ? first : undefined;
  const top = title?.end ?? bodyStart;
  const below = lines.filter((line) => line.start >= top);
  // An indented heading may belong to a list item, which must not be cut in two.
  const startsSection = ({ text }: Line) => text.startsWith('#') && (readHeading(text)?.level ?? 3) <= 2;
  const stop = below.find((line) => startsSection(line) || COMMENT_OPENING.test(line.text));
  const isAtHeading = !stop || stop.text.startsWith('#');
  // A comment that opens in the middle of a paragraph or list must not get it cut in two.
  const blanksAbove = below.filter((line) => line.text.trim() === '' && line.start < (stop?.start ?? 0));
  const startsBlock = isAtHeading || stop?.text.search(COMMENT_OPENING) === 0;
  const next = startsBlock ? (stop?.start ?? text.length) : (blanksAbove.at(-1)?.end ?? top);
  const isNear = next - bodyStart <= NEAR_TOP;
  const at = isNear ? next : top;
  const before = text.slice(bodyStart, at);
  const lead = before === '' || /\n\r?\n$/.test(before) ? '' : before.endsWith('\n') ? '\n' : '\n\n';
  // A horizontal rule keeps the user's own text from reading as part of our section.
  const tail = at === text.length ? '' : isNear && isAtHeading ? '\n' : '\n---\n\n';
  const unended = at === bodyStart && at > 1 && text[at - 1] !== '\n' ? '\n' : '';
  return (
    text.slice(0, at) + `${unended}${lead}${added}${tail}`.replaceAll('\n', lineEndOf(text)) + text.slice(at)
  );
}
