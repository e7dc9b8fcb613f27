import { normalizeAgentName } from '../../base/caller';
import { comparablePath, normalizeVaultPath } from '../../base/paths';
import { toComposed, withoutAccents } from '../../base/text/normalize';
import { routeNamed, type Route } from './route';

/* Reads the cells of the ownership table as people type them, in English, Chinese and Vietnamese. */

const QUOTED_ENTRY = /`([^`]+)`|\[\[([^[\]|#\\]+)(?:[|#\\][^[\]]*)?\]\]/g;

const EXCEPTION = /\b(?:outside|except|other than|apart from|but|ngoai|tru)\b|以外|之外|除了/;

/** A sentence about one of these acts does not close the place that it names. */
const OTHER_ACT =
  /\b(?:delet|remov|mov|renam|archiv|run|push|send|publish|shar)(?:e|es|ing|s)?\b|删|刪|移|命名|发|發|\b(?:xoa|di chuyen|doi ten|gui)\b/;

const WRITING = /\b(?:edit|touch|writ|modif|chang|sua|ghi)|改|写|寫|编辑|編輯/;

const AND = / (?:and|or|&|và|hoặc) |和|与|與|或/;

const ASIDE = /[(（][^()（）]*[)）]/g;

/** What stands before and after a place in a phrase such as "do not edit the Finance folder". */
const AROUND_PLACE =
  /^(?:(?:do not|don't|never|không(?: được)?) )?(?:(?:edit|touch|write(?: to| in)?|modify|change|sửa|ghi(?: vào)?) )?(?:(?:any|every)thing (?:in|under|inside|below) )?(?:the |thư mục )?(?:不要|不得|禁止)?(?:修改|编辑|編輯|写入|寫入)?| folder$|文件[夹夾]$|目[录錄]$/gi;

export const ENTRY_SEPARATOR = /[,;，；、]|<br\s*\/?>/i;

/** After a slash, these are a second agent. Any other name there is a profile, as in `hermes/work`. */
const SECOND_AGENT = 'hermes|claude|codex|gemini|opencode|cursor';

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

export function agentsIn(cell: string): string[] {
  return cell
    .replace(ASIDE, '')
    .replace(/[*`[\]]/g, '')
    .split(new RegExp(`${ENTRY_SEPARATOR.source}|${AND.source}| / |/(?=${SECOND_AGENT})`, 'i'))
    .map((name) => normalizeAgentName(name.replace(/^[^\p{L}\p{N}]+/u, '')))
    .filter((name) => name !== '');
}

export function entriesInCell(cell: string, routes: readonly Route[]): { places: string[]; prose: string[] } {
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
    .split(ENTRY_SEPARATOR)
    .map((text) =>
      text
        .trim()
        .replace(/^(\*\*|["“「])(.+)(?:\1|[”」])$/, '$2')
        .replace(/[.。]$/, ''),
    )
    .filter((text) => /[\p{L}\p{N}]/u.test(text));
  const isPlace = (text: string) =>
    phrasesIn(text).length === 0 && (isRouted(text) || /\/\**$|\.md$/.test(text));
  const closes = (text: string) => WRITING.test(plainWords(text)) || !OTHER_ACT.test(plainWords(text));
  // Such a cell names what is allowed, so its prose must not be read as naming what is not.
  const prose = EXCEPTION.test(plainWords(cell))
    ? []
    : bare.filter((text) => !isPlace(text) && (closes(text) || isRouted(text)));
  return {
    places: [...quoted, ...bare.filter(isPlace)],
    prose,
  };
}

/** The places that a phrase may name, if it is more than one place: "Private (read only) and Finance" gives both. */
export function phrasesIn(text: string): string[] {
  const parts = text
    .replace(ASIDE, '')
    .split(AND)
    .map((part) => part.trim().replace(AROUND_PLACE, '').trim());
  return parts.filter((part) => part !== '' && part !== text);
}

/** Whether a Role cell gives this role. "Plans, never executes" gives no executor. */
export function namesRole(cell: string, role: keyof typeof ROLE_STEMS): boolean {
  return cell.split(CLAUSE_END).some((clause) => ROLE_STEMS[role].test(clause.split(DENIAL)[0] ?? ''));
}

export function plainWords(text: string): string {
  return withoutAccents(text).toLowerCase().trim();
}
