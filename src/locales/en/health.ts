import { scheduleView } from './schedule-view';

const days = (count: number) => (count === 1 ? '1 day' : `${count} days`);
const perhaps = (path: string | undefined, otherwise = '') => (path ? ` Did you mean ${path}?` : otherwise);

const place = (folder: string) => folder || "the vault's root";

export const health = {
  rules: {
    'broken-route': 'Broken routes',
    'invalid-record': 'Damaged records',
    secret: 'Secrets',
    'sync-conflict': 'Sync conflicts',
    'stale-instruction': 'Stale instructions',
    'instructions-at-risk': 'Instructions at risk',
    'startup-too-long': 'Long startup note',
    'canonical-too-long': 'Long canonical note',
    'hot-memory-full': 'Full memory',
    'unreadable-file': 'Unreadable files',
    'broken-link': 'Broken links',
    'broken-heading-link': 'Broken links to headings',
    'missing-source': 'Missing sources',
    'line-numbers': 'Saved line numbers',
    'duplicate-note': 'Duplicate notes',
    'empty-note': 'Empty notes',
    'not-in-index': 'Missing from the index',
    stale: 'Stale notes',
    'protected-change': 'Protected files that changed',
    'unlogged-write': 'Unlogged writes',
    'stray-file': 'Stray files',
    ...scheduleView.rules.titles,
    orphan: 'Orphans',
    'index-only': 'Only in the index',
  },

  causes: {
    meantFor: (path: string) => `Broken links that should lead to ${path}.`,
    misnamed: 'Broken links that use a file’s alias, or nearly its name.',
    wrongFolder: (written: string, real: string) =>
      `Links that look in ${written} for files that are in ${place(real)}.`,
    wasAt: (path: string) => `Links that used to lead to ${path}.`,
    missingBook: (name: string) => `Parts of "${name}" are cited, and do not exist.`,
    missingFor: (path: string) => `${path} links to notes that do not exist.`,
    onSomeSite: 'Links that start at the root of some website.',
    filesMissingFrom: (folder: string) => `Files are missing from ${place(folder)}.`,
    folderAbsent: (folder: string) => `Links into the folder ${folder}, which is not here.`,
    namesakes: (folder: string) => `Notes in ${place(folder)} that have nearly the name of another there.`,
    slips: 'Broken links that are a letter away from a note’s name.',
    elsewhere: 'Broken links whose file is in another folder.',
    backslashes: 'Links that have backslashes, where Obsidian needs forward slashes.',
    wantedByMany: 'Links that many notes have, and that lead to no note.',
    datedNotesMissing: 'Links to names with a date, which lead to no note.',
    secretsIn: (folder: string, kind: string) =>
      `Raw sources in ${place(folder)} hold what looks like ${kind}. If it is real, revoke it.`,
    ambiguous: 'Broken links that could mean any of several files.',
    attachmentsMissing: 'Attachments are missing.',
    partsMissingFrom: (path: string) => `Links to headings or blocks that ${path} does not have.`,
    copies: (folder: string, other: string) =>
      `Notes in ${place(folder)} have the same text as others ${folder === other ? 'there' : `in ${place(other)}`}.`,
    badProperties: 'Notes whose properties are not valid YAML, so that none of them count.',
    stillOpen: (status: string) => `Notes that are still "${status}" after months.`,
    overLimit: (limit: string) => `Notes that are past their age limit. ${limit}`,
    emptyNotes: 'Empty notes.',
    notInIndex: (index: string) =>
      `Notes that ${index} lacks, although it lists nearly all others of their folders.`,
    unlinkedIn: (folder: string) => `Notes in ${place(folder)} that no other note links to.`,
    strayIn: (folder: string) => `Scripts or exports in ${place(folder)}, outside every route.`,
  },

  routeGone: (route: string, path: string, likely?: string) =>
    `The route "${route}" leads to ${path}, which is not here.${perhaps(likely, ' Correct or remove the route.')}`,
  routeOutside: (route: string, path: string, likely?: string) =>
    likely
      ? `The route "${route}" is written as ${path}, so it grants nothing: routes start at the vault's root.${perhaps(likely)}`
      : `The route "${route}" leads out of the vault, to ${path}, so it grants nothing.`,

  namesGonePath: (path: string, likely?: string) =>
    `Tells agents about ${path}, which is not here.${perhaps(likely)}`,
  namesGoneRoute: (route: string) =>
    `Tells agents about the route "${route}", which is not in the route map.`,

  startupTooLong: (lines: number, limit: number) =>
    `It has ${lines} lines, and every agent reads it before any work. Keep it under ${limit}, and link to the details.`,
  canonicalTooLong: (kilobytes: number, limit: number) =>
    `At ${kilobytes} KB it is turning into a manual. Keep it an index of current facts, within ${limit} KB, and move the rest into their sources.`,
  claudeMisses: (name: string, path: string) =>
    `Claude Code reads ${name} instead of ${path}. Add the line @${path} to ${name}.`,

  payloadEdited: 'Its payload is no longer what was sent. Read it again before you act on it.',
  conflictCopy: (original: string) =>
    `A sync conflict copy of ${original}. Merge what you need, then delete it.`,
  loneConflictCopy: (original: string) =>
    `A sync conflict copy of ${original}, which is gone. Rename it if you want to keep it.`,
  recordCopy: (id: string) =>
    `A copy of ${id}, not a second record. Before you delete it, check that the original has every line of its trail.`,
  recordForked: 'Changed on two devices at once. It grants nothing until you pick a side.',

  badProperties: (cause: string, line?: number) =>
    `Its properties are not valid YAML${line ? ` at line ${line}` : ''}, so none of them count: ${cause}`,
  badCanvas: (cause: string, line?: number) =>
    `This canvas cannot be read${line ? ` at line ${line}` : ''}: ${cause}`,
  badFile: (cause: string) => `Could not be read: ${cause}`,

  missingNote: (target: string, likely?: string) =>
    `Links to "${target}", which does not exist.${perhaps(likely)}`,
  missingAttachment: (target: string, likely?: string) =>
    `The file "${target}" is missing.${perhaps(likely)}`,
  hasBackslashes: (target: string, likely?: string) =>
    `Links to "${target}", with backslashes where Obsidian needs forward slashes.${perhaps(likely)}`,
  onlyAnAlias: (target: string, path: string) => `Links to "${target}", which is only an alias of ${path}.`,
  missingHeading: (heading: string, path: string) =>
    `Links to the heading "${heading}", which ${path} does not have.`,
  missingBlock: (block: string, path: string) =>
    `Links to the block "${block}", which ${path} does not have.`,
  missingSource: (source: string, likely?: string) => `Its source ${source} is not here.${perhaps(likely)}`,
  lineNumbers: (line: number) =>
    `It holds line numbers that an agent's file reader added, as at line ${line}.`,
  sameText: (path: string) => `It has the same text as ${path}.`,
  sameName: (path: string) => `It has nearly the same name as ${path}.`,
  empty: 'It is empty.',
  notInIndex: (index: string) => `${index} lists nearly all notes of its folder, but not this one.`,

  oldInText: (age: number, day: string) =>
    `It calls itself current, but the newest date in its text is ${day}, ${days(age)} ago.`,
  reviewDue: (property: string, day: string) => `Due for review since ${day}, by its "${property}" property.`,
  ageByProperty: (age: number, property: string) => `${days(age)} old, by its "${property}" property.`,
  ageByFileTime: (age: number) => `${days(age)} old, by the file's time.`,
  limitOfRoute: (route: string, limit: number) => `The route "${route}" allows ${days(limit)}.`,
  limitOfVault: (limit: number) => `This vault allows ${days(limit)}.`,
  stillOpen: (status: string) => `Its status is still "${status}".`,

  orphan: 'No other note links to it.',
  indexOnly: (index: string) => `Only ${index} links to it.`,

  dismissalsIntro:
    'Health findings that were snoozed or ignored on one device. The newest line about a finding counts.',
  ignored: (rule: string, subject?: string) => `Ignored ${rule}${subject ? ` "${subject}"` : ''}`,
  snoozed: (rule: string, until: string, subject?: string) =>
    `Snoozed ${rule}${subject ? ` "${subject}"` : ''} until ${until}`,
  shownAgain: (rule: string, subject?: string) => `Brought back ${rule}${subject ? ` "${subject}"` : ''}`,
  verified: 'Marked as still valid',
  archived: (title: string) => `Archived ${title}`,
  restored: (title: string) => `Restored ${title} from the archive`,
  repointed: (route: string, path: string) => `Pointed the route "${route}" to ${path}`,

  noSuchNote: (name: string) => `There is no note "${name}".`,
  noArchive:
    'This vault has no archive folder. Add a route such as "archive": "Archive" to the route map, and try again.',
  keptAsControlFile: (path: string) =>
    `Agents take their instructions from ${path}, so it stays where it is.`,
  keptAsNamed: (path: string, namedIn: string) =>
    `${namedIn} names ${path}. Take it out there before you archive the note.`,
  keptAsOwn: (path: string) => `${path} is one of Vault Signoff's own notes, so it is left as it is.`,
  alreadyArchived: (path: string) => `${path} is already in the archive.`,
  notArchived: (path: string) => `${path} is not in the archive.`,
  badDestination: (path: string) => `${path} is no place for this note. Give the path that it had before.`,
};
