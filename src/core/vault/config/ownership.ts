import { normalizeAgentName, PERSON, type Caller } from '../../base/caller';
import { comparablePath, normalizeVaultPath } from '../../base/paths';
import { toComposed, withoutAccents } from '../../base/text/normalize';
import { readTables } from '../../markdown/blocks/tables';
import { routeNamed, type Route } from './route';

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
    /^(?:never|forbidden|off.limits|must not|may not|do not|don't|cannot|禁|不可|不得|不能|绝不|絕不|永不|khong|cam\b)/,
  writes:
    /^(?:(?:may |can )?writes?\b|owns\b|可?写|可?寫|允许写|允許寫|(?:duoc (?:phep )?|quyen )?(?:ghi|viet)\b)/,
};

const QUOTED_ENTRY = /`([^`]+)`|\[\[([^[\]|#\\]+)(?:[|#\\][^[\]]*)?\]\]/g;
const EXCEPTION = /\b(?:outside|except|other than|apart from|but|only|ngoai|tru)\b|以外|之外|除了/;
const SEPARATOR = /[,;，；、]|<br\s*\/?>/i;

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
      const agent = EVERY_AGENT.test(plain(name).replaceAll('-', ' ')) ? '*' : name;
      return [...places, ...prose].map((text) => ({ agent, text, isProse: !places.includes(text) }));
    }),
  );
  return { owners, never };
}

function rowsOf({ header, rows }: ReturnType<typeof readTables>[number], routes: readonly Route[]) {
  const titles = header.map((title) => plain(title).replace(/[*_`]/g, ''));
  const cellOf = (row: readonly string[], pattern: RegExp) =>
    row[titles.findIndex((title) => pattern.test(title))] ?? '';
  if (!titles.some((title) => HEADERS.agent.test(title))) return [];
  let agents: string[] = [];
  return rows.map((row) => {
    // A row that leaves the agent out goes on with the agent above.
    const named = cellOf(row, HEADERS.agent).trim();
    if (named !== '') agents = /^[`\\]?\*`?$/.test(named) ? ['*'] : agentsIn(named);
    return {
      agents,
      roles: ROLES.filter((role) => namesRole(plain(cellOf(row, HEADERS.role)), role)),
      writes: entriesInCell(cellOf(row, HEADERS.writes), routes).places,
      never: entriesInCell(cellOf(row, HEADERS.never), routes),
    };
  });
}

/** The rules for every agent, and those of the nearest name that has a row: `hermes/work`, or else `hermes`. */
export function neverRulesOf({ owners, never }: Ownership, agent: string): NeverRule[] {
  const named = ownerOf([...owners, ...never], agent)?.agent;
  return never.filter((rule) => rule.agent === '*' || rule.agent === named);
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

function plain(text: string): string {
  return withoutAccents(text).toLowerCase().trim();
}

function agentsIn(cell: string): string[] {
  return cell
    .replace(/[(（][^()（）]*[)）]|[*`[\]]/g, '')
    .split(new RegExp(`${SEPARATOR.source}| / `, 'i'))
    .map((name) => normalizeAgentName(name.replace(/^[^\p{L}\p{N}]+/u, '')))
    .filter((name) => name !== '');
}

function entriesInCell(cell: string, routes: readonly Route[]): { places: string[]; prose: string[] } {
  const isRouted = (text: string) =>
    routeNamed(routes, text.split(':')[0] ?? '') !== undefined ||
    routes.some(
      ({ path }) =>
        path !== '' &&
        comparablePath(path).split('/')[0] === comparablePath(normalizeVaultPath(text)).split('/')[0],
    );
  // A quoted word counts even when no route has that name, because removing a route must not widen anyone's rights.
  const quoted = [...cell.matchAll(QUOTED_ENTRY)].flatMap(([, code, link]) => {
    const text = (code ?? link ?? '').trim();
    return link || isRouted(text) || /^[\d\p{Lu}\P{ASCII}]|^\S+$|\/|\.md$/u.test(text)
      ? [toComposed(text)]
      : [];
  });
  const bare = toComposed(cell)
    .replace(QUOTED_ENTRY, ',')
    .split(SEPARATOR)
    .map((text) =>
      text
        .trim()
        .replace(/^(\*\*|["“「])(.+)(?:\1|[”」])$/, '$2')
        .replace(/[.。]$/, ''),
    )
    .filter((text) => /[\p{L}\p{N}]/u.test(text));
  const isPlace = (text: string) => isRouted(text) || /\/\**$|\.md$/.test(text);
  // Such a cell names what is allowed, so its prose must not be read as naming what is not.
  const prose = EXCEPTION.test(plain(cell)) ? [] : bare.filter((text) => !isPlace(text));
  return { places: [...quoted, ...bare.filter(isPlace)], prose };
}

/**
 * Word stems for each role, matched against text in lower case and without accents. "Reviews plans" names no planner.
 */
const ROLE_STEMS = {
  coordinator: /coordinat|orchestrat|协调|協調|调度|調度|dieu phoi/,
  planner: /\bplann(?:er|ing)|(?:^|\band |[&+/])[\s*_`]{0,4}plans?\b|规划|規劃|计划|計劃|ke hoach|hoach dinh/,
  executor: /execut(?!ive|able)|执行|執行|thuc thi|thuc hien/,
  reviewer: /\breview|审核|審核|审查|審查|评审|評審|审阅|審閱|danh gia|duyet|ra soat/,
};

const CLAUSE_END = /[,;.()，；。、（）]|<br\s*\/?>/;
const DENIAL = /\b(?:no|not|never|without|cannot|khong)\b|n['’]t\b|不|禁止/;

/** Whether a Role cell gives this role. "Plans, never executes" gives no executor. */
function namesRole(cell: string, role: keyof typeof ROLE_STEMS): boolean {
  return cell.split(CLAUSE_END).some((clause) => ROLE_STEMS[role].test(clause.split(DENIAL)[0] ?? ''));
}
