import { tally } from '../../base/tally';
import { linesOf } from '../../base/text/lines';
import { toPlainCaseless } from '../../base/text/normalize';
import { readHeading } from '../../markdown/blocks/headings';
import { readProperties } from '../../markdown/properties/read-properties';

/** Each section's title in English, Chinese and Vietnamese, in that order, followed by other common titles. */
const TITLES = {
  Tasks: [
    'Tasks',
    '任务',
    'Công việc',
    'To do',
    'To-dos',
    '任務',
    '待办',
    '待辦',
    '待办事项',
    '待辦事項',
    'Việc cần làm',
    'Nhiệm vụ',
  ],
  Schedule: [
    'Schedule',
    '日程',
    'Lịch trình',
    'Agenda',
    'Calendar',
    'Day planner',
    '日程安排',
    '行程',
    '安排',
    'Lịch',
    'Lịch làm việc',
    'Lịch hẹn',
  ],
  Log: [
    'Log',
    '日志',
    'Nhật ký',
    'Daily log',
    'Work log',
    '日誌',
    '记录',
    '記錄',
    '紀錄',
    '工作日志',
    'Nhật kí',
    'Ghi chép',
  ],
  Wins: ['Wins', '收获', 'Thành quả', '收穫', '成就', '成果', 'Thành tựu', 'Thành tích'],
  Context: ['Context', '背景', 'Bối cảnh', '上下文', 'Ngữ cảnh'],
};

export type DailySection = keyof typeof TITLES;
const SECTIONS = Object.keys(TITLES) as DailySection[];

const CONTINUED = ' (continued)';

export const DAILY_TEMPLATE = `# {{date:YYYY-MM-DD}}\n${SECTIONS.map((title) => `\n## ${title}\n`).join('')}`;

/** The standard section that a title names, if any. A bilingual title such as `Log / 日志` counts too. */
export function sectionCalled(title: string): DailySection | undefined {
  const parts = [title, ...title.split(/[/|｜(（·]/)].map(wordsOf);
  return SECTIONS.find((section) => TITLES[section].some((each) => parts.includes(wordsOf(each))));
}

/** The heading line of a section in this note. A heading that occurs twice cannot be appended to, so it is ignored. */
export function findHeading(note: string, name: string): string | undefined {
  const section = sectionCalled(name);
  const all = headingsOf(note);
  const counts = tally(all.map(({ line }) => line));
  const headings = all.filter(({ line }) => counts[line] === 1);
  const isNamed = (title: string) =>
    wordsOf(name)
      ? [name, name + CONTINUED].some((each) => wordsOf(each) === wordsOf(title))
      : title === name;
  return (
    headings.find(({ title }) => isNamed(title)) ??
    headings.find(({ title }) => section && sectionCalled(title) === section)
  )?.line;
}

/** A heading for a section that the note lacks, matching the level and language of its other sections. */
export function newHeading(note: string, name: string): string {
  const headings = headingsOf(note);
  const sibling = headings.find(({ title }) => sectionCalled(title));
  const section = SECTIONS.find((each) => each.toLowerCase() === name.toLowerCase());
  const sample = wordsOf(sibling?.title ?? '');
  const language = /[\u4e00-\u9fff]/.test(sample) ? 1 : /[à-ỹ]/.test(sample) ? 2 : 0;
  const line = `${'#'.repeat(sibling?.level ?? 2)} ${(section && TITLES[section][language]) ?? name}`;
  return headings.some((heading) => heading.line === line) ? line + CONTINUED : line;
}

/** A section's lines, with those of its subsections, but without code and comments. */
export function linesUnder(note: string, section: DailySection): string[] {
  let openLevel = 0;
  return proseOf(note).filter((text) => {
    const heading = readHeading(text);
    if (!heading || (openLevel > 0 && heading.level > openLevel)) return openLevel > 0;
    openLevel = sectionCalled(heading.title) === section ? heading.level : 0;
    return false;
  });
}

function proseOf(note: string): string[] {
  const body = note.slice(readProperties(note).bodyStart).replace(/^%%[^]*?%%/gm, '');
  return linesOf(body).flatMap(({ text, fence }) => (fence ? [] : text));
}

/** A note's headings, the highest level first. */
function headingsOf(note: string) {
  return proseOf(note)
    .flatMap((text) => readHeading(text) ?? [])
    .map((heading) => ({ ...heading, line: `${'#'.repeat(heading.level)} ${heading.title}` }))
    .sort((a, b) => a.level - b.level);
}

/** A title's words for comparison, without emoji, numbering, punctuation or "today's". */
function wordsOf(title: string): string {
  return toPlainCaseless(title).replace(/^[^\p{L}]*(?:today['’]s|今日|今天的?)?|hôm nay|[^\p{L}\p{N}]/gu, '');
}
