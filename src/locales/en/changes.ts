const NAME_FAULTS = {
  characters: 'has a character that Windows or Android does not allow in a name',
  ending: 'has a name that ends in a dot or a space, which Windows drops',
  device: 'has a name that Windows keeps for itself',
  length: 'has a name of more than 255 bytes',
};

const SUMMARIES = {
  create: 'Created the note',
  append: 'Added lines',
  replace: 'Rewrote the note',
  edit: 'Edited the note',
  property: 'Set a property',
};

export const changes = {
  written: (path: string, isNew: boolean) => `Written: ${path}${isNew ? ' (a new note)' : ''}`,
  needsApproval: (path: string, rule: string) => `${path} was not changed. ${rule}`,
  isLink: (path: string) => `${path} holds a link. Write to the note's path, which reading the link gives.`,
  meantAnother: (path: string, meant: string) =>
    `There is no ${path}, but there is ${meant}. Write to that, or make a new note with the mode create.`,
  unchanged: (path: string) => `${path} already reads that way, so nothing was changed.`,
  summary: (mode: keyof typeof SUMMARIES, where: string) =>
    where ? `${SUMMARIES[mode]}: ${where}` : SUMMARIES[mode],
  refused: (path: string, rule: string) => `Nothing can be written or proposed at ${path}. ${rule}`,
  isFolder: (path: string) => `${path || 'The vault'} is a folder. Name a note in it, as in route:Note.md.`,
  badName: (path: string, fault: keyof typeof NAME_FAULTS, alternative: string) =>
    `"${path}" ${NAME_FAULTS[fault]}, so it would break on a synced device. Use "${alternative}".`,
  exists: (path: string) => `${path} already exists. Use append, edit or replace, or choose another name.`,
  wrongBase: (path: string) =>
    `${path} is not the version that base names. Read it again, and redo your change on that.`,
  wrongOption: (option: string, mode: string) => `"${option}" belongs to the mode ${mode}.`,
  notText: 'The text has NUL bytes or broken characters. Send it as UTF-8.',
  noProperties: (path: string) => `${path} is not a Markdown note, so it has no properties.`,
  findMissing: (path: string) =>
    `The text to find is not in ${path}. Read the note again, and copy the text exactly.`,
  findLookAlike: (path: string, line: number, code: string) =>
    `The text to find is nearly that at line ${line} of ${path}, but for the look-alike or invisible character ${code}. Copy the text exactly, or find a shorter part of it.`,
  wrongType: (key: string, type: 'number' | 'checkbox' | 'date') =>
    `"${key}" is ${{ number: 'a number', checkbox: 'true or false', date: 'a date, such as 2026-03-25' }[type]}, and keeps its type. To change that, use the mode edit.`,
  severalNotes: (name: string, paths: string[]) =>
    `"${name}" fits several notes: ${paths.slice(0, 10).join(', ')}. Name one by its path, or make a new note with the mode create.`,
  unlinkable: (name: string, alternative: string) =>
    `No wikilink could reach "${name}". Use "${alternative}".`,
  findAmbiguous: (path: string, first: number, second: number) =>
    `The text to find is in ${path} more than once, at line ${first} and line ${second}. Include more of what is around it.`,
  noHeading: (path: string, heading: string, known: string[]) =>
    `${path} has no heading "${heading}". ${known.length > 0 ? `It has: ${known.join('; ')}. ` : ''}To add one, append it as text.`,
  severalHeadings: (path: string, heading: string, found: string[]) =>
    `${path} has several headings "${heading}": ${found.join('; ')}. Name one with its parent, as in "Parent > ${heading}", or use edit.`,
  tooLarge: (path: string, megabytes: number) =>
    `${path} would pass the limit of ${megabytes} MB. Split it into several notes.`,

  addsSecret: (path: string, line: number, kind: string) =>
    `Line ${line} of ${path} would hold ${kind}, so nothing was written or proposed. Name the place where it is kept, such as an environment variable.`,
  artifacts: {
    'line-numbers': (path: string, line: number) =>
      `Line ${line} of ${path} would start with a file reader's line number. Send the text without the numbers, or quote it in a code fence.`,
    omission: (path: string, line: number) =>
      `Line ${line} of ${path} stands for text that was left out, which would be lost. Send the whole text, or edit only the part that changes.`,
  },
  secretInName: (kind: string) => `The name holds ${kind}. Choose another.`,
  isSchedule: (path: string) =>
    `${path} would be read as a schedule, because of its property cron or every. Agents add schedules with schedule add, and only the person edits them.`,
  ownNote: (path: string) =>
    `${path} is one of Vault Signoff's own notes, and changes only through its own commands.`,
  ownProperty:
    'Properties that start with "signoff" change only through the commands for jobs, handoffs and proposals.',
  breaksProperties: (path: string, line: number, cause: string) =>
    `This would break the properties of ${path} at line ${line} (${cause}). Put the value in quotes, or use the mode property.`,
  unfencesProperties: (path: string) =>
    `This would turn the properties of ${path} into text. Keep both "---" lines, with nothing above the first.`,
  breaksFile: (problem: string) => `This would leave a file that cannot be read. ${problem}`,
};

const ROUTE_RULES = {
  free: 'is free to write in',
  append: 'only takes new notes, added lines and ticks',
  create: 'only takes new notes',
  propose: 'takes changes only with approval',
  none: 'is off limits. Write elsewhere, or ask the person to make the change',
};

export const rights = {
  route: (name: string, write: keyof typeof ROUTE_RULES) => `The route "${name}" ${ROUTE_RULES[write]}.`,
  unrouted: 'No route covers this path, so changes need approval.',
  noMap: 'This vault has no route map, so every change needs approval.',
  controlFile: 'Agents take their rules or facts from this file, so changes need approval.',
  hidden: 'Dot folders and node_modules are out of reach. Write in a routed folder.',
  excluded: 'The route map excludes it. Write in a routed folder.',
  ownPlace: 'Records and logs change only through their own commands, such as job create or log add.',
  never: (agent: string, place: string) =>
    `The ownership table in AGENTS.md says that ${agent} never writes in ${place}. Ask the person, or the agent that does.`,
  unlisted: (agent: string) =>
    `The agent "${agent}" is not in the ownership table of AGENTS.md, so its changes need approval.`,
  outsideWrites: (agent: string, places: string[]) =>
    `By the ownership table in AGENTS.md, ${agent} writes only in ${places.join(', ')}; other changes need approval.`,
  replaceWithoutBase:
    'Replacing a note without its base hash could undo edits that you have not seen, so it needs approval.',
  script:
    'It changes a script. That needs approval, unless a route names the script or an approved job has it in its workspace.',
  addsCode: 'It adds code that Obsidian plugins run, which always needs approval.',
  archiving: 'Archiving always needs approval.',
};

export const secrets = {
  kinds: {
    'private-key': 'a private key',
    'anthropic-key': 'an Anthropic API key',
    'api-key': "a model provider's API key",
    'github-token': 'a GitHub token',
    'gitlab-token': 'a GitLab token',
    'aws-key': 'an AWS key',
    'google-key': 'a Google key',
    'cloud-key': 'an Alibaba or Tencent Cloud key',
    'stripe-key': 'a Stripe key',
    'service-token': "a service's access token",
    'slack-token': 'a Slack token',
    'telegram-token': 'a Telegram bot token',
    'discord-token': 'a Discord token',
    webhook: 'a DingTalk, WeCom or Feishu webhook',
    jwt: 'a JSON Web Token',
    'url-password': 'a password in a URL',
  },
  found: (kind: string, lines: number[]) =>
    `${lines.length === 1 ? 'Line' : 'Lines'} ${lines.join(', ')}: looks like ${kind}. If it is real, revoke it, then take it out.`,
};
