import type { UsualRoute } from '../../vault/layout/usual-routes';

export interface Recipe {
  /** Unique to each recipe, so that two recipes are never reported as one job with two owners. */
  readonly duty: string;
  readonly cron: string;
  readonly stateClass?: string;
  /** The route that a run changes when it does real work. */
  readonly expects?: NeededRoute;
  /** Further routes that a run may write to. The daily note is always allowed. */
  readonly mayWrite?: readonly UsualRoute[];
  readonly steps: readonly string[];
  /** The condition under which a run should do nothing, as it is worded in the prompt. */
  readonly quiet: string;
  /** Whether the recipe takes a topic to follow. */
  readonly hasTopic?: boolean;
}

const MEMORY_ROUTES = ['hot_memory', 'memory', 'troubleshooting', 'skills', 'inbox'] as const;

const memory = (action: string, command: string) =>
  `(tool memory, action ${action}; or \`signoff ${command}\`)`;

/** The steps that save a result. They append, since two digests on different topics share one note for the day. */
const saved = (route: NeededRoute, name: string, content: string) => [
  `Write in mode append, which makes a missing note, to the target "${route}:${name}.md" (tool write; or \`signoff write TARGET --mode append --file FILE\`): ${content}`,
  `If it was written, not proposed, add a wikilink to it to today's note ${memory('add', 'daily add TEXT')}.`,
];

const unseen = (days: number) =>
  `Keep only those that the route digests has not mentioned in ${days} days ${memory('seen', `seen --in digests --days ${days} URL...`)}.`;

export const RECIPES = {
  'morning-note': {
    duty: 'plan the day',
    cron: '50 6 * * *',
    expects: 'daily',
    steps: [
      "Fetch the tasks that are due today or overdue, and the list of projects. Fetch today's calendar events, with recurring ones as single events.",
      `Pass on the JSON as it came, with all its pages ${memory('plan', 'daily plan --tasks FILE --projects FILE --events FILE')}. Do not format the note yourself.`,
      'If one source cannot be reached, plan with the other, and name the missing one in your reply.',
    ],
    quiet: 'the plan adds and changes nothing',
  },
  'morning-brief': {
    duty: 'send the brief',
    cron: '15 7 * * *',
    steps: [`Get the brief ${memory('brief', 'brief')}.`, 'Make its text your whole reply, unchanged.'],
    quiet: 'it lists nothing',
  },
  'nightly-pass': {
    duty: 'file the day',
    cron: '15 22 * * *',
    expects: 'daily',
    mayWrite: MEMORY_ROUTES,
    steps: [
      "Read today's note (tool read; or `signoff read daily`), if there is one, and go over today's conversations.",
      `File each thing worth keeping as an event, error, lesson, fact or procedure ${memory('remember', 'remember TEXT --kind KIND')}. File only what was said or seen.`,
      `Add what was achieved to the section Wins, and what tomorrow needs to know to Context ${memory('add', 'daily add TEXT --section Wins')}.`,
      // Facts and lessons go to other notes, and a run that does not change the daily note counts as unverified.
      `If you filed anything, say what in one line in the section Log ${memory('add', 'daily add TEXT')}.`,
    ],
    quiet: 'nothing happened that the vault does not already hold',
  },
  'weekly-review': {
    duty: 'review the week',
    cron: '0 18 * * 0',
    expects: 'reports',
    steps: [
      'Read the daily notes of the last seven days (tool read; or `signoff read daily:YYYY-MM-DD`). A day may have none.',
      'See what awaits the person (tool status; or `signoff status`).',
      ...saved(
        'reports',
        'Week YYYY-MM-DD',
        'what was done, what slipped, what awaits a decision, and three things for next week. Link only to notes that you have read.',
      ),
      'Reply with its main points in five lines.',
    ],
    quiet: 'the week has no daily notes',
  },
  'vault-health': {
    duty: 'report on health',
    cron: '0 8 * * 1',
    expects: 'reports',
    steps: [
      `Write the health report ${memory('report', 'health --report')}.`,
      'Reply with what has changed since the last one, and its link. Mend nothing in this run.',
    ],
    quiet: 'it is not the first report, and no count has changed',
  },
  'monthly-upkeep': {
    duty: 'tidy memory',
    cron: '0 9 1 * *',
    expects: 'reports',
    mayWrite: MEMORY_ROUTES,
    steps: [
      `See how full hot memory is ${memory('usage', 'memory')}.`,
      `If it is over two thirds full, move the entries that are no longer needed every day to a living note ${memory('promote', 'memory promote ID...')}.`,
      'List the stale and orphaned notes (tool health; or `signoff health`), and read those that seem finished.',
      ...saved(
        'reports',
        'Upkeep YYYY-MM',
        'what you moved, and which notes you would archive or update, and why. Name those notes by their paths in code spans, without links.',
      ),
    ],
    quiet: 'memory has room and no note is stale or orphaned',
  },
  'news-digest': {
    duty: 'follow the news',
    cron: '0 8 * * *',
    stateClass: 'feed',
    expects: 'digests',
    hasTopic: true,
    steps: [
      'Collect the URLs of the news and releases of the last two days.',
      unseen(14),
      ...saved(
        'digests',
        'News YYYY-MM-DD',
        'at most ten items, each with its URL, what happened and why it matters.',
      ),
      'Reply with the three that matter most.',
    ],
    quiet: 'nothing is new',
  },
  'paper-digest': {
    duty: 'follow papers',
    cron: '30 8 * * 1-5',
    stateClass: 'feed',
    expects: 'digests',
    hasTopic: true,
    steps: [
      "Collect the URLs of the last week's papers, from arXiv and the journals of the field.",
      unseen(90),
      ...saved(
        'digests',
        'Papers YYYY-MM-DD',
        'at most five papers, each with its URL, its claim, its evidence and its limits. Say where you read only the abstract.',
      ),
      'Reply with their titles and URLs.',
    ],
    quiet: 'no paper is new',
  },
  'market-report': {
    duty: 'follow markets',
    cron: '30 17 * * 1-5',
    stateClass: 'feed',
    expects: 'digests',
    hasTopic: true,
    steps: [
      'Fetch the latest closing prices, and the URLs of the news that bears on them.',
      unseen(7),
      ...saved(
        'digests',
        'Markets YYYY-MM-DD',
        'each price with its change, time and source, then the news with its URLs. Never estimate a figure that you could not fetch, and place no order.',
      ),
      'Reply with the largest moves.',
    ],
    quiet: 'the markets were closed',
  },
} satisfies Record<string, Recipe>;

export type RecipeName = keyof typeof RECIPES;
export const RECIPE_NAMES = Object.keys(RECIPES) as RecipeName[];

type NeededRoute = 'daily' | 'reports' | 'digests';
