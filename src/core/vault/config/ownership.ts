import { PERSON, type Caller } from '../../base/caller';
import { readTables } from '../../markdown/blocks/tables';
import { agentsIn, entriesInCell, namesRole, plainWords } from './ownership-cells';
import type { Route } from './route';

const ROLES = ['coordinator', 'planner', 'executor', 'reviewer'] as const;
export type Role = (typeof ROLES)[number];

export interface Owner {
  readonly agent: string;
  /** Absent when the table gives no one a role. */
  readonly roles?: readonly Role[];
  /** Route names and paths, as written. */
  readonly writes: readonly string[];
}

/** One entry of a Never cell. */
export interface NeverRule {
  /** The agent of its row, or `*` for a row about every agent. */
  readonly agent: string;
  readonly text: string;
  /** Set for words that are not plainly a place. They still forbid a place that they spell out. */
  readonly isProse: boolean;
}

export interface Ownership {
  /** One for each agent of the ownership table. Without such a table it is empty, and every agent has every role. */
  readonly owners: readonly Owner[];
  readonly never: readonly NeverRule[];
}

// Matched against text in lower case and without accents.
const HEADERS = {
  agent: /^(?:ai )?(?:agents?\b|tool\b|assistant\b|智能体|智能體|代理|助手|工具|tac nhan|tac tu|tro ly)/,
  role: /^(?:roles?\b|角色|职责|職責|vai tro)/,
  never:
    /^(?:never|forbidden|off.limits|must not|may not|do not|don't|cannot|[严嚴]?禁|不可|不得|不能|绝不|絕不|永不|khong|cam\b)/,
  writes:
    /^(?:(?:may |can )?writes?\b|owns\b|可?写|可?寫|允许写|允許寫|(?:duoc (?:phep )?|quyen )?(?:ghi|viet)\b)/,
};

const OTHER_AGENTS =
  /^(?:(?:all-|any-)?others?(?:-agents?)?|(?:any|every)one-else|其[他它余餘](?:智能体|智能體|代理)?)$/;
const EVERY_AGENT =
  /^(?:\*|(?:all|any|every)(?:one|body|[ -]agents?)?|所有(?:智能体|智能體|代理)?|全部|tat ca|moi (?:agent|tac nhan))$/;

/**
 * Reads the ownership table, which is the first table of agents that names a route or a path. One that names none only
 * documents. A Never cell binds in any table of agents.
 */
export function readOwnership(body: string, routes: readonly Route[]): Ownership {
  // A Chinese keyboard types full-width bars, and a table written with them must still count.
  const tables = readTables(body.replace(/^｜.*/gm, (row) => row.replaceAll('｜', '|'))).map((table) =>
    rowsOf(table, routes),
  );
  const binding =
    tables.find((rows) => rows.some(({ writes, never }) => writes.length + never.places.length > 0)) ?? [];
  const namesRoles = binding.some(({ roles }) => roles.length > 0);
  const owners = [...new Set(binding.flatMap(({ agents }) => agents))]
    .filter((agent) => agent !== '*')
    .map((agent) => {
      const rows = binding.filter(({ agents }) => agents.includes(agent));
      return {
        agent,
        roles: namesRoles
          ? ROLES.filter((role) => rows.some(({ roles }) => roles.includes(role)))
          : undefined,
        writes: [...new Set(rows.flatMap(({ writes }) => writes))],
      };
    });
  const never = tables.flat().flatMap(({ agents, never: { places, prose } }) =>
    agents.flatMap((name) => {
      const agent = EVERY_AGENT.test(plainWords(name).replaceAll('-', ' ')) ? '*' : name;
      return [...places, ...prose].map((text) => ({ agent, text, isProse: !places.includes(text) }));
    }),
  );
  return { owners, never };
}

function rowsOf({ header, rows }: ReturnType<typeof readTables>[number], routes: readonly Route[]) {
  const columns = columnsOf(header);
  if (!columns) return [];
  let agents: string[] = [];
  return rows.map((row) => {
    // A row that leaves the agent out goes on with the agent above.
    const named = (row[columns.agent] ?? '').trim();
    if (named !== '') agents = /^[`\\]?\*`?$/.test(named) ? ['*'] : agentsIn(named);
    return {
      agents,
      roles: ROLES.filter((role) => namesRole(plainWords(row[columns.role] ?? ''), role)),
      writes: entriesInCell(row[columns.writes] ?? '', routes).places,
      never: entriesInCell(row[columns.never] ?? '', routes),
    };
  });
}

/**
 * The rules for every agent, and those of the nearest name that has a row: `hermes/work`, or else `hermes`. An agent
 * without a row gets those of a longer name, as `claude` does of "Claude Code", and those for other agents.
 */
export function neverRulesOf({ owners, never }: Ownership, agent: string): NeverRule[] {
  const named = ownerOf([...owners, ...never], agent)?.agent;
  const applies = (row: string) =>
    named ? row === named : row.startsWith(`${agent}-`) || OTHER_AGENTS.test(row);
  return never.filter((rule) => rule.agent === '*' || applies(rule.agent));
}

/** The positions of the columns, if this is the header of a table of agents. One that it lacks is -1. */
export function columnsOf(header: readonly string[]) {
  const titles = header.map(plainTitle);
  const at = (pattern: RegExp) => titles.findIndex((title) => pattern.test(title));
  const agent = at(HEADERS.agent);
  return agent < 0
    ? undefined
    : { agent, role: at(HEADERS.role), writes: at(HEADERS.writes), never: at(HEADERS.never) };
}

function plainTitle(title: string): string {
  return plainWords(title).replace(/[*_`]/g, '');
}

/** Finds an agent's row. `hermes/work` and `claude-code` fall back to the rows `hermes` and `claude`. */
export function ownerOf<Row extends { readonly agent: string }>(
  owners: readonly Row[],
  agent: string,
): Row | undefined {
  const owner = owners.find((each) => each.agent === agent);
  const shorter = agent.replace(/[/-][^/-]*$/, '');
  return owner ?? (shorter === agent ? undefined : ownerOf(owners, shorter));
}

export function rolesOf(owners: readonly Owner[], caller: Caller): readonly Role[] {
  const hasRoles = owners.some((owner) => owner.roles);
  return caller === PERSON || !hasRoles ? ROLES : (ownerOf(owners, caller)?.roles ?? []);
}
