const entries = (count: number) => (count === 1 ? '1 entry' : `${count} entries`);
const store = (name: string) => (name === 'hot_memory' ? 'Hot memory' : name);

export const memory = {
  known: (path: string) => `Already in ${path}, so it was not filed again.`,
  newNote: 'New note:',
  unlinked: "Today's note could not link to it, so link to it from another.",
  noRoom: (limit: number) =>
    `The hot memory has no room for this lesson within its ${limit} characters, so it goes to that note instead. Promote older entries to make room.`,
  full: (name: string, percent: number, oldest: string[]) =>
    `${store(name)} is ${percent}% full. Promote entries to a living note.${oldest.length > 0 ? ` Longest unchanged: ${oldest.join(', ')}.` : ''}`,
  entry: (text: string, id: string) => `"${text}" (${id})`,
  noEntries: (name: string, ids: string[]) =>
    `${store(name)} has no entry ${ids.join(', ')}. An id changes when its entry is edited, so list them again.`,
  notLiving: (path: string) => `Entries go to a note other than the hot memory, which ${path} is not.`,
  swallowed: (path: string) =>
    `${path} ends in an open code block, which would hide the entries. Close it first.`,
  lastCopy: (path: string) => `${path} has the only copy of a promoted entry, so nothing was undone.`,
  onlyCopied: 'Hermes may have removed its own copy.',
  promoting: (count: number, from: string) => `Promote ${entries(count)} from ${from}`,
  promoted: (count: number, path: string) => `Moved ${entries(count)} to ${path}.`,
  leaves: (from: string) => `Each entry leaves ${from} once this note holds it word for word.`,
  title: 'Memory',
  store,
  usage: (used: string, limit: string) => `${used} of ${limit} characters`,
  promote: 'Promote entries',
  confirmPromote: (count: number) => `Promote ${entries(count)}`,
  to: 'To the note or route',
  remember: 'Remember',
  text: 'What to remember',
  kind: 'Kind',
  kinds: {
    inbox: 'Unsorted, for the inbox',
    event: "Event, for today's log",
    error: 'Error and its fix',
    lesson: 'Lesson, for every agent',
    fact: 'Fact',
    procedure: 'Procedure, as a skill',
  },
  goesTo: (path: string) => `Goes to ${path}`,
  entryTitle: 'Title (optional)',
};
