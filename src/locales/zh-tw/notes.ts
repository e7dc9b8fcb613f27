import type { Catalogue } from '../catalogue';

export const notes: Catalogue['notes'] = {
  invalidProperties: (path, line, cause) =>
    `${path} 的屬性不是有效的 YAML（第 ${line} 行：${cause}），因此未變更筆記。請修復後再試。`,
  cannotSetAlone: (path, key) => `設定「${key}」會連帶變更 ${path} 的其他內容，因此未變更筆記。請手動設定。`,
  cannotRelink: (path) =>
    `移動時，${path} 中有連結無法安全改寫。請去掉相關名稱中的 # | [ ] 等字元，或手動移動檔案。`,
  tooDeep: (limit) => `巢狀超過 ${limit} 層`,
  tooManyTokens: (limit) => `名稱、值和符號超過 ${limit} 個`,
  tooManyAliased: (limit) => `別名重複的值超過 ${limit} 個`,
  duplicateKey: '同一名稱出現了兩次',
  notACanvas: '應為含節點清單的物件',
  notNamesAndValues: '每行應為「名稱: 值」的形式',
};
