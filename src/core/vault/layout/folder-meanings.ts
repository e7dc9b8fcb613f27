import { titleOf } from '../../base/paths';
import { withoutAccents } from '../../base/text/normalize';

/** What people call their folders and key notes, in English, Chinese and Vietnamese, as `bareName` gives them. */
const MEANINGS = {
  daily:
    /^(?:daily|daily_?notes?|dailies|journals?|diary|日记|日記|每日笔记|每日筆記|每日记录|nhat_ky|ghi_chu_hang_ngay)$/,
  templates: /^(?:templates?|templater|mau|bieu_mau)$|(?:模板|模版|範本)$/,
  archive: /^(?:archives?|archived|luu_tru)$|(?:归档|歸檔|存档|存檔|封存)$/,
  raw: /^(?:raw|raw_sources?|sources|clippings|web_clips|readwise|原始资料|原始資料|原始素材|剪藏|nguon)$/,
  scratch: /^(?:scratch|scratchpad|tmp|temp|临时|臨時|草稿箱|nhap)$/,
  logs: /^(?:logs?|operation_log|日志|日誌|操作日志)$/,
  inbox: /^(?:inbox|收件箱|收集箱|收件匣|hop_thu|hop_thu_den)$/,
  work: /^(?:work|projects?|工作|项目|項目|專案|cong_viec|du_an)$/,
  system: /^(?:system|meta|config|系统|系統|he_thong)$/,
  // A client's or a designer's handover is the person's own business.
  handoffs:
    /^(?:(?:agents?|ai|session|task|claude|codex|hermes|任务|任務|会话|會話|智能体|智能體|代理)_?)?(?:(?:hand_?(?:offs?|overs?)|ban_giao)(?:_(?:notes|logs?|inbox|queue|phien))?|交接(?:记录|記錄|文档|文件|区|區|单|單)?)$/,
  jobs: /^jobs$/,
  index: /^(?:index|索引|muc_luc)$/,
  home: /^(?:home|homepage|首页|首頁|主页|trang_chu)$/,
  overview: /^(?:overview|总览|總覽|概览|概覽|tong_quan)$/,
  now: /^(?:now|当下|當下|现在|hien_tai)$/,
  board: /^(?:board|kanban|看板)$/,
  hot_memory: /^(?:hot|hot_memory)$/,
  canonical: /^canonical_state$/,
} as const;

export type FolderMeaning = keyof typeof MEANINGS;

/** Most names match no meaning, and one joined pattern finds that out faster than trying each in turn. */
const ANY_MEANING = new RegExp(
  Object.values(MEANINGS)
    .map(({ source }) => source)
    .join('|'),
);

/** Strips a name of its numbering, emoji and accents: `01 Daily` gives `daily`, and `🍀 花园导览` gives `花园导览`. */
export function bareName(path: string): string {
  const words = withoutAccents(titleOf(path))
    .replace(/\ufe0f|\u20e3/g, '')
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, '_')
    .replace(/^_|_$/g, '');
  return words.replace(/^(?:\d+_)+(?=\p{L})|^\d{1,2}(?=\P{ASCII})/u, '');
}

export function meaningOf(path: string): FolderMeaning | undefined {
  const name = bareName(path);
  if (!ANY_MEANING.test(name)) return undefined;
  return (Object.keys(MEANINGS) as FolderMeaning[]).find((meaning) => MEANINGS[meaning].test(name));
}
