import { toComposed } from '../../base/text/normalize';

const PATTERN =
  /[*?<>{}$…]|\.\.\.|%[a-zA-Z]\b|\[[^[\]]*\]|YYYY|yyyy|\b(?:MM|DD|N{1,4}|X{2,}|x{3,})\b|年[-_.]?月|[nN]ăm[-_. ]tháng|[nN]gày[-_. ]tháng|nam-thang-ngay|ngay-thang-nam/;
const STAND_IN =
  /^(?:(?:your|my|some|new|other)[ _-])?(?:foo|bar|baz|path|(?:wiki ?)?links?|(?:note|page|file|project|person|topic|folder)[ _-]?(?:name|title)|name|title|slug|note|page|topic|target|file|folder|example)(?:\.\w+)?$/i;
const CHINESE_STAND_IN =
  /^(?:(?:双向?|雙向?|内部|维基|wiki ?)?(?:链接?|鏈接?|連結)|(?:笔记|筆記|页面|文件夹?|项目|主题)?(?:名称|名稱|标题|標題)|(?:笔记|筆記|页面|文件夹?|项目|主题|人)名|某.{1,3}|日期|路径)(?:\.\w+)?$/i;
const VIETNAMESE_STAND_IN =
  /^(?:liên[ _-]kết(?:[ _-](?:wiki|nội[ _-]bộ))?|đường[ _-]dẫn|(?:tên|ten|tiêu[ _-]đề)(?:[ _-](?:ghi[ _-]ch[úu]|t[ệe]p|file|trang|d[ựu][ _-][áa]n|thư[ _-]mục|chủ[ _-]đề))?)(?:\.\w+)?$/i;
const PLACEHOLDERS = [PATTERN, STAND_IN, CHINESE_STAND_IN, VIETNAMESE_STAND_IN];

/** Cuts a path before its first glob, date format or `<name>`: `Daily/YYYY/MM.md` gives `Daily`. */
export function patternFreePartOf(path: string): string {
  return partBefore(path, (name) => PATTERN.test(name));
}

/**
 * Cuts a path that is mentioned in prose before its first placeholder. There, words such as "Note Title" and "foo"
 * count too.
 */
export function literalPartOf(path: string): string {
  return partBefore(path, (name) => PLACEHOLDERS.some((shape) => shape.test(toComposed(name))));
}

function partBefore(path: string, isPlaceholder: (name: string) => boolean): string {
  const segments = path.split('/');
  const first = segments.findIndex(isPlaceholder);
  return first < 0 ? path : segments.slice(0, first).join('/');
}
