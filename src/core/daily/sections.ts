import { sectionOf } from '../changes/section';
import { linesOf } from '../notes/lines';
import { readProperties } from '../notes/properties';

/** In English, Chinese and Vietnamese, then whatever else people call the section. */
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

export type Section = keyof typeof TITLES;
const SECTIONS = Object.keys(TITLES) as Section[];

export const DAILY_TEMPLATE = `# {{date:YYYY-MM-DD}}\n${SECTIONS.map((title) => `\n## ${title}\n`).join('')}`;

/** Which of the five a title stands for, if any. One in two languages, such as `Log / 日志`, counts too. */
export function sectionCalled(title: string): Section | undefined {
  const parts = [title, ...title.split(/[/|｜(（·]/)].map(wordsOf);
  return SECTIONS.find((section) => TITLES[section].some((each) => parts.includes(wordsOf(each))));
}

/** The heading line under which this note keeps a section, as `appendText` takes it. */
export function findHeading(note: string, name: string): string | undefined {
  const section = sectionCalled(name);
  const headings = headingsOf(note);
  const wanted = wordsOf(name);
  return (
    headings.find(({ title }) => (wanted ? wordsOf(title) === wanted : title === name)) ??
    headings.find(({ title }) => section && sectionCalled(title) === section)
  )?.line;
}

/** A heading for a section that the note lacks, at the level and in the language of those that it has. */
export function newHeading(note: string, name: string): string {
  const sibling = headingsOf(note).find(({ title }) => sectionCalled(title));
  const section = SECTIONS.find((each) => each.toLowerCase() === name.toLowerCase());
  const title = (sibling?.title ?? '').normalize('NFC');
  const language = /[\u4e00-\u9fff]/.test(title) ? 1 : /[à-ỹ]/.test(wordsOf(title)) ? 2 : 0;
  return `${'#'.repeat(sibling?.level ?? 2)} ${(section && TITLES[section][language]) ?? name}`;
}

/** The lines of a section that are neither code nor its own heading. */
export function linesUnder(note: string, name: string, path: string): string[] {
  const heading = findHeading(note, name);
  if (!heading) return [];
  const { start, end } = sectionOf(note, heading, path);
  return linesOf(note.slice(start, end))
    .slice(1)
    .flatMap(({ text, fence }) => (fence ? [] : text));
}

/** The outermost first. */
function headingsOf(note: string) {
  return linesOf(note.slice(readProperties(note).bodyStart).replace(/^%%[^]*?%%/gm, ''))
    .flatMap(({ text, fence }) => {
      const [, marks, rest = ''] = (!fence && /^ {0,3}(#{1,6})[ \t](.*)$/.exec(text)) || [];
      const title = rest.trim().replace(/ #{1,6}$/, '');
      return marks ? { level: marks.length, title, line: `${marks} ${title}` } : [];
    })
    .sort((a, b) => a.level - b.level);
}

/** Without emoji, numbering, punctuation and "today's". */
function wordsOf(title: string): string {
  return title
    .normalize('NFKC')
    .toLowerCase()
    .replace(/^[^\p{L}]*(?:today['’]s|今日|今天的?)?|hôm nay|[^\p{L}\p{N}]/gu, '');
}
