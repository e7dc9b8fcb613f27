import type { Catalogue } from '../catalogue';
import { number } from '../number';

export const diff: Catalogue['diff'] = {
  kinds: { added: '新增', removed: '刪除', changed: '修改' },
  hunk: (line) => `第 ${line} 行的修改`,
  collapsed: {
    same: (count) => `${number(count)} 行未變更`,
    removed: (count) => `另有 ${number(count)} 行被刪除`,
  },
  showMore: (hunks) => (hunks === 0 ? '顯示更多' : `顯示更多（還有 ${number(hunks)} 處修改）`),
  moreText: (count) => `還有 ${number(count)} 個字元`,
  invisible: (count) => `${number(count)} 個不可見字元`,
  remarks: {
    toCrlf: '換行字元改成了 Windows 使用的 CRLF。',
    toLf: '換行字元改成了 macOS 和 Linux 使用的 LF。',
    lineEnds: '部分換行字元在 LF 和 CRLF 之間有變更。',
    bomAdded: '檔案開頭新增了位元組順序標記（BOM）。',
    bomRemoved: '檔案開頭的位元組順序標記（BOM）被刪除了。',
    finalNewlineAdded: '檔案結尾新增了一個換行。',
    finalNewlineRemoved: '檔案結尾的換行被刪除了。',
    whiteSpace: '這裡只變更了空白。',
    accents: '文字相同，只是改用另一種 Unicode 形式儲存。',
  },
  image: {
    before: '修改前',
    after: '修改後',
    alt: (side, path) => `${side}：${path}`,
    unreadable: '無法顯示這張圖片。',
  },
};
