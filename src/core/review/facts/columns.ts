import { withoutAccents } from '../../base/text/normalize';
import { withoutEnding } from '../../base/text/patterns';
import { readCell, type TableLine } from '../../markdown/blocks/table-cells';
import { dateIn } from './date-in-cell';

export const COLUMN_TITLES = {
  key: 'Key',
  value: 'Fact',
  domain: 'Domain',
  owner: 'Owner',
  source: 'Source',
  verified: 'Last verified',
} as const;
/** A `freshness` column is used where a table has one, and never added. */
export type FactColumn = keyof typeof COLUMN_TITLES | 'freshness';
export const COLUMNS = [...Object.keys(COLUMN_TITLES), 'freshness'] as FactColumn[];

/** The index of each column that a table has. */
export type Columns = Readonly<Partial<Record<FactColumn, number>>>;

const whole = (pattern: string) => new RegExp(`^(?:${pattern})$`);

const FACT = whole(
  '(?:current )?facts?(?: summary| statement| description)?|(?:当前|當前)?事[实實](?:摘要|描述|[内內]容|[陈陳]述)?|(?:tom tat |mo ta )?(?:su that|du kien|su kien)(?: hien tai)?',
);
const VERIFY =
  '(?:(?:re ?)?(?:verif(?:ied|ication|y)|check(?:ed)?|confirm(?:ed|ation))|验证|驗證|核[实實对對验驗]|确认|確認|[检檢]查|xac (?:minh|nhan|thuc)|kiem (?:tra|chung))';
const WHEN =
  '(?:last|latest|date|time|when|on|at|of|as|最[后後近新]|上次|一次|日期|[时時][间間]|[于於]|ngay|lan|cuoi|cung|gan nhat|luc|thoi gian)';
/** A column with this title may hold ticks or a method of checking instead of dates, so its cells are inspected. */
const MAYBE_VERIFIED = whole(`(?:已|da )?${VERIFY}`);

/**
 * The title patterns for each column. A pattern must match a whole title, in lower case and without accents, since
 * "Source type" and "Verification notes" are the person's own columns. If two titles match, the earlier pattern wins.
 */
const TITLES: Record<FactColumn, readonly RegExp[]> = {
  key: [
    whole('keys?|[键鍵]名?|khoa'),
    whole('fact key|key name|事[实實][键鍵]|关键[字词]|關鍵[字詞]|tu khoa'),
    whole('(?:fact |事[实實] ?)?id'),
  ],
  value: [
    FACT,
    whole('(?:current |fact )?values?|(?:当前|當前)?值|[内內]容|(?:gia tri|noi dung)(?: hien tai)?'),
    whole('summary|statement|摘要|tom tat'),
  ],
  domain: [whole('domains?|(?:所[属屬])?[领領]域|linh vuc'), whole('areas?|域|mien')],
  owner: [
    whole('owners?|(?:负责|負責|[责責]任)[人方者]|所有者|nguoi phu trach|chu so huu'),
    whole('owned by|owner agent|负责|負責|[责責]任|phu trach'),
  ],
  source: [
    whole('sources?|[来來]源|出[处處]|nguon'),
    whole(
      'source (?:of truth|note|(?:path|file|link|doc|document|url)s?)|[来來]源(?:路[径徑]|文[件档檔]|链接|連結|笔记|筆記)|nguon (?:goc|tin|tham khao)',
    ),
  ],
  verified: [
    whole('last verified'),
    whole(`(?:${WHEN} ?)+${VERIFY}(?: ?${WHEN})*|${VERIFY}(?: ?${WHEN})+`),
    MAYBE_VERIFIED,
  ],
  freshness: [whole('freshness(?: status)?|新[鲜鮮]度|[时時]效性?|do (?:moi|tuoi)')],
};

/**
 * Finds the columns of a fact table, or returns undefined for any other table. A plain `Key | Value` table may be about
 * anything, so a third known column or the word "fact" is required. Without a key it takes a source and a date, or one of
 * them and that word.
 */
export function columnsOf(header: TableLine, lines: readonly TableLine[]): Columns | undefined {
  const titles = header.cells.map(({ text }) => plainTitle(text));
  // A title's first words may be followed by a remark or a translation: "Last verified (UTC)", "来源 Source".
  const leads = titles.map((title) => /^[a-z ]+|^[\u4e00-\u9fff]+/.exec(title)?.[0].trim() ?? '');
  const columns: Partial<Record<FactColumn, number>> = {};
  for (const names of [titles, leads]) {
    for (const column of COLUMNS) {
      for (const pattern of TITLES[column]) {
        const at = names.findIndex(
          (name, at) =>
            pattern.test(name) &&
            !Object.values(columns).includes(at) &&
            (pattern !== MAYBE_VERIFIED || holdsDates(name, lines, at)),
        );
        if (at >= 0) columns[column] ??= at;
      }
    }
  }
  const { key, value, ...others } = columns;
  if (value === undefined) return undefined;
  const saysFact = FACT.test(titles[value] ?? '') || FACT.test(leads[value] ?? '');
  const signs = [saysFact, others.source !== undefined, others.verified !== undefined].filter(Boolean);
  const isOfFacts = key === undefined ? signs.length >= 2 : saysFact || Object.keys(others).length > 0;
  return isOfFacts ? columns : undefined;
}

function plainTitle(cell: string): string {
  const title = withoutAccents(readCell(cell))
    .toLowerCase()
    .replace(/[*`]/g, '')
    .replace(/[\s_-]+/g, ' ')
    .replace(/^[^a-z\u4e00-\u9fff]+/, '');
  return withoutEnding(title, /[^a-z\u4e00-\u9fff]/);
}

function holdsDates(title: string, lines: readonly TableLine[], at: number): boolean {
  const filled = lines
    .map(({ cells }) => readCell(cells[at]?.text ?? ''))
    .filter((text) => !/^[-–—?]*$/.test(text));
  // "Verified" asks when, but "Verification" asks how, so under the latter a date counts only if it comes first.
  const asksWhen = title.endsWith('ed');
  const dated = filled.filter((text) => {
    const date = dateIn(text);
    return date && (asksWhen || !/[a-z\u4e00-\u9fff]/i.test(text.slice(0, date.start)));
  });
  return filled.length === 0 ? asksWhen : dated.length * 2 >= filled.length;
}
