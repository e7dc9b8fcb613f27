import type { Catalogue } from '../../../locales/catalogue';
import { en } from '../../../locales/en';
import { readWords } from '../../base/stored-phrase';
import { RULE_NAMES } from '../../health/finding';
import { replaceMadeIds } from '../../records/record-name';
import type { LogEntry } from '../../writes/log/log-entry';

/*
 * Some stored sentences do not say which phrase they are: those of version 0.2.0, and a proposal's reason. Others
 * hold ids that agents need. This says them as the person should read them. What an agent or the person wrote stays as it is.
 */

type Rewrite = readonly [stored: RegExp, shown: (t: Catalogue, ...parts: string[]) => string];

const MODES = ['create', 'append', 'replace', 'edit', 'property'] as const;
const WRITE_RULES = ['free', 'append', 'create', 'propose', 'none'] as const;
const exactly = (say: (t: Catalogue) => string): Rewrite => [new RegExp(`^${say(en)}$`), say];

const REWRITES: readonly Rewrite[] = [
  [/^Remember: (.*?)(?: \(change [\w-]+\))?$/s, (t, gist) => t.log.stored.remembered(gist)],
  [
    /^Promote ((?:[\da-f]{8} )+)from (the hot memory|Hermes)(?: \(change [\w-]+\))?$/,
    (t, ids, from) =>
      t.memory.promoting(ids.trim().split(' ').length, from === 'Hermes' ? from : t.log.stored.hotMemory),
  ],
  ...MODES.flatMap((mode): Rewrite[] => [
    [
      new RegExp(`^${en.changes.summary(mode, '')}(?:: (.*))?$`),
      (t, where) => t.changes.summary(mode, where),
    ],
    // A hook adds the name that the agent's tool has inside its client.
    [new RegExp(`^${en.changes.summary(mode, '')} with \\w+$`), (t) => t.changes.summary(mode, '')],
    [
      new RegExp(`^${en.changes.summary(mode, '')} with \\w+\\. The (?:result is not|tool chose) .*$`),
      (t) => t.log.stored.mixed(t.changes.summary(mode, '')),
    ],
  ]),
  [/^Changed with \w+, without the check before it$/, (t) => t.log.stored.unchecked],
  ...WRITE_RULES.map((write): Rewrite => [
    new RegExp(`^((?:Set the route|把路由).*(?:, |，))${write}$`),
    (t, start) => start + t.setup.modes[write].toLowerCase(),
  ]),
  [/^Added route_map and a section for agents$/, (t) => t.log.stored.instructions],
  [/^Noted the drop folders$/, (t) => t.log.stored.dropFolders],
  exactly((t) => t.log.stored.created),
  exactly((t) => t.log.stored.edited),
  exactly((t) => t.daily.made),
  exactly((t) => t.health.verified),
];

/** A write's summary or a proposal's reason. */
export function plainSummary(t: Catalogue, stored: string): string {
  for (const [pattern, say] of REWRITES) {
    const [whole, ...parts] = pattern.exec(stored) ?? [];
    if (whole !== undefined) return say(t, ...parts.map((part: string | undefined) => part ?? ''));
  }
  return stored;
}

const PROPOSAL_TITLE = /^(Create|Add to|Rewrite|Edit|Archive|Move|Fold facts into|Promote to) (.*)$/s;

function proposalTitle(t: Catalogue, stored: string): string {
  const [, verb, rest = ''] = PROPOSAL_TITLE.exec(stored) ?? [];
  return verb ? t.proposals.title(verb, rest) : stored;
}

/** What the Log says of an entry. `titleOf` gives the title of a record that is still known. */
export function entryText(
  t: Catalogue,
  entry: LogEntry,
  titleOf: (id: string) => string | undefined,
): string {
  const { action, says, source, proposal, paths } = entry;
  if (source || ['note', 'pause', 'resume'].includes(action)) return entry.summary;
  const summary = readWords(t, { text: entry.summary, says });
  if (action === 'refused') return refusalText(t, summary, titleOf);
  if (action.startsWith('health.')) return dismissalText(t, entry);
  // A proposal without a reason lends its title to its write.
  const isTitle = proposal && paths.some((path) => path.endsWith(PROPOSAL_TITLE.exec(summary)?.[2] ?? '\n'));
  return action.startsWith('proposal.') || isTitle ? proposalTitle(t, summary) : plainSummary(t, summary);
}

/** A refusal is stored as the agent was told it, after the name of the operation. */
function refusalText(t: Catalogue, summary: string, titleOf: (id: string) => string | undefined): string {
  const told = summary
    .replace(/^[a-z][\w.-]*: /i, '')
    .replace(/\bwaiting_approval\b|\buntriaged\b/g, (status) => t.review.status(status).toLowerCase())
    .replace(/\b[0-9a-z]{8}(?= was made by | may hold someone)/, en.log.stored.thatWrite)
    .replace(/(the change set) [0-9a-z]{8}\b/, '$1');
  const text = replaceMadeIds(told, (id, kind) => {
    const title = titleOf(id);
    return title ? `“${title}”` : t.log.stored.record(kind);
  });
  return text.replace(/^(?=that write|a (?:job|handoff|proposal) )./, (letter) => letter.toUpperCase());
}

/** The summary names a rule as the command does, in the language of whoever dismissed the finding. */
function dismissalText(t: Catalogue, { action, summary }: LogEntry): string {
  const [, named, subject] =
    / ([a-z]+(?:-[a-z]+)*)(?: ?["“](.*)["”])?(?: until \S+| 推迟到 .*)?$/s.exec(
      summary.replace(/^Brought back/, ''),
    ) ?? [];
  const rule = RULE_NAMES.find((each) => each === named);
  if (!rule) return summary;
  const [, year, month = '', day = ''] = /(\d{4})[-年](\d+)[-月](\d+)日?$/.exec(summary) ?? [];
  const until =
    action === 'health.snooze' && year && `${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`;
  // Only a broken link's subject is the person's own word. Others are hashes and keys.
  const parts = [
    t.health.rules[rule],
    rule === 'broken-link' && subject,
    until && t.dashboard.health.snoozedUntil(until),
  ];
  return parts.filter(Boolean).join(' · ');
}
