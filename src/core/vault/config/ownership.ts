import { normalizeAgentName, PERSON, type Caller } from '../../base/caller';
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
  readonly never: readonly string[];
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
const SEPARATOR = /[,;，；、]|<br\s*\/?>/i;

/**
 * Reads the ownership table. Gives no rows if there is no such table, or if it names no route or path and so only
 * documents.
 */
export function readOwnership(body: string, routes: readonly Route[]): Owner[] {
  // A Chinese keyboard types full-width bars, and a table written with them must still count.
  const barred = body.replace(/^｜.*/gm, (row) => row.replaceAll('｜', '|'));
  for (const { header, rows } of readTables(barred)) {
    const titles = header.map((title) => plain(title).replace(/[*_`]/g, ''));
    const columnOf = (pattern: RegExp) => titles.findIndex((title) => pattern.test(title));
    const cellsOf = (pattern: RegExp) => rows.map((row) => row[columnOf(pattern)] ?? '');
    if (columnOf(HEADERS.agent) < 0) continue;

    const roles = cellsOf(HEADERS.role).map((cell) => ROLES.filter((role) => namesRole(plain(cell), role)));
    const namesRoles = roles.some((row) => row.length > 0);
    const writes = cellsOf(HEADERS.writes).map((cell) => entriesInCell(cell, routes));
    const never = cellsOf(HEADERS.never).map((cell) => entriesInCell(cell, routes));
    if ([...writes, ...never].flat().length === 0) continue;

    return cellsOf(HEADERS.agent).flatMap((cell, row) =>
      agentsIn(cell).map((agent) => ({
        agent,
        roles: namesRoles ? roles[row] : undefined,
        writes: writes[row] ?? [],
        never: never[row] ?? [],
      })),
    );
  }
  return [];
}

/** Finds an agent's row. `hermes/work` and `claude-code` fall back to the rows `hermes` and `claude`. */
export function ownerOf(owners: readonly Owner[], agent: string): Owner | undefined {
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

function entriesInCell(cell: string, routes: readonly Route[]): string[] {
  const isRouted = (text: string) =>
    routeNamed(routes, text) !== undefined || routes.some((route) => route.path.split('/')[0] === text);
  // A quoted word counts even when no route has that name, because removing a route must not widen anyone's rights.
  const quoted = [...cell.matchAll(QUOTED_ENTRY)].flatMap(([, code, link]) => {
    const text = (code ?? link ?? '').trim();
    return link || isRouted(text) || /^[\d\p{Lu}\P{ASCII}]|^\S+$|\/|\.md$/u.test(text) ? [text] : [];
  });
  const bare = cell
    .replace(QUOTED_ENTRY, ',')
    .split(SEPARATOR)
    .map((text) => text.trim())
    .filter((text) => text !== '' && (isRouted(text) || /\/$|\.md$/.test(text)));
  return [...quoted, ...bare].map(toComposed);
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
