import type { Catalogue } from '../catalogue';

const NAME_FAULTS = {
  characters: '含有 Windows 或 Android 不允許的字元',
  ending: '以句點或空格結尾，Windows 會將其去掉',
  device: '是 Windows 的保留名稱',
  length: '的名稱超過 255 位元組',
};

const SUMMARIES = {
  create: '建立了筆記',
  append: '附加了內容',
  replace: '重寫了筆記',
  edit: '編輯了筆記',
  property: '設定了屬性',
};

export const changes: Catalogue['changes'] = {
  written: (path, isNew) => `已寫入：${path}${isNew ? '（新筆記）' : ''}`,
  needsApproval: (path, rule) => `${path} 未被修改。${rule}`,
  isLink: (path) => `${path} 是連結。請寫入筆記的路徑，讀取該連結即可得到。`,
  meantAnother: (path, meant) => `沒有 ${path}，但有 ${meant}。請寫入後者，或用 create 模式新增筆記。`,
  unchanged: (path) => `${path} 的內容已是如此，未做變更。`,
  summary: (mode, where) => (where ? `${SUMMARIES[mode]}：${where}` : SUMMARIES[mode]),
  refused: (path, rule) => `不能寫入 ${path}，也不能對它提案。${rule}`,
  isFolder: (path) => `${path || '儲存庫根目錄'} 是資料夾。請指定其中的筆記，如 route:Note.md。`,
  badName: (path, fault, alternative) =>
    `「${path}」${NAME_FAULTS[fault]}，同步到其他裝置會出錯。請改用「${alternative}」。`,
  exists: (path) => `${path} 已存在。請用 append、edit 或 replace，或換一個名稱。`,
  wrongBase: (path) => `${path} 已不是 base 所指的版本。請重新讀取後再修改。`,
  wrongOption: (option, mode) => `「${option}」只用於 ${mode} 模式。`,
  notText: '文字含有 NUL 位元組或損毀的字元。請以 UTF-8 傳送。',
  noProperties: (path) => `${path} 不是 Markdown 筆記，沒有屬性。`,
  findMissing: (path) => `${path} 中沒有要尋找的文字。請重新讀取筆記，並完整照抄。`,
  findLookAlike: (path, line, code) =>
    `要尋找的文字與 ${path} 第 ${line} 行幾乎相同，只差一個外觀相似或不可見的字元 ${code}。請完整照抄，或改為尋找其中較短的一段。`,
  wrongType: (key, type) =>
    `「${key}」是${{ number: '數字', checkbox: '核取方塊（true 或 false）', date: '日期（如 2026-03-25）' }[type]}，類型保持不變。如需變更類型，請用 edit 模式。`,
  severalNotes: (name, paths) =>
    `「${name}」對應多篇筆記：${paths.slice(0, 10).join('、')}。請用路徑指定，或用 create 模式新增筆記。`,
  unlinkable: (name, alternative) => `Wiki 連結無法連到「${name}」。請改用「${alternative}」。`,
  findAmbiguous: (path, first, second) =>
    `要尋找的文字在 ${path} 中不只一處：第 ${first} 行和第 ${second} 行。請多附一些前後文。`,
  noHeading: (path, heading, known) =>
    `${path} 沒有標題「${heading}」。${known.length > 0 ? `現有標題：${known.join('；')}。` : ''}如需新增，請以文字附加。`,
  severalHeadings: (path, heading, found) =>
    `${path} 有多個標題「${heading}」：${found.join('；')}。請連同上層標題指定，如「上層 > ${heading}」，或改用 edit。`,
  tooLarge: (path, megabytes) => `${path} 將超過 ${megabytes} MB 的上限。請拆成多篇筆記。`,
  addsSecret: (path, line, kind) =>
    `${path} 第 ${line} 行將含有${kind}，因此未寫入，也未提案。請改為註明存放位置，例如環境變數的名稱。`,
  artifacts: {
    'line-numbers': (path, line) =>
      `${path} 第 ${line} 行將以讀取工具的行號開頭。請去掉行號再傳送，或放進程式碼區塊中引用。`,
    omission: (path, line) =>
      `${path} 第 ${line} 行代替了被省略的文字，那些文字會遺失。請傳送完整文字，或只編輯要改的部分。`,
  },
  secretInName: (kind) => `名稱中含有${kind}。請換一個。`,
  isSchedule: (path) =>
    `${path} 帶有 cron 或 every 屬性，會被當作排程。代理須用 schedule add 新增排程，且只有使用者可以編輯。`,
  ownNote: (path) => `${path} 是 Vault Signoff 自己的筆記，只能透過它的命令修改。`,
  ownProperty: '以「signoff」開頭的屬性只能透過任務、交接和提案的命令修改。',
  breaksProperties: (path, line, cause) =>
    `這會破壞 ${path} 第 ${line} 行的屬性（${cause}）。請為值加上引號，或改用 property 模式。`,
  unfencesProperties: (path) => `這會使 ${path} 的屬性變成內文。請保留兩行「---」，且第一行之前不能有內容。`,
  breaksFile: (problem) => `這會使檔案無法讀取。${problem}`,
};

const ROUTE_RULES = {
  free: '可以自由寫入',
  append: '只接受新筆記、新增的行和勾選',
  create: '只接受新筆記',
  propose: '的修改須經核准',
  none: '禁止寫入。請寫到別處，或請使用者來修改',
};

export const rights: Catalogue['rights'] = {
  route: (name, write) => `路由「${name}」${ROUTE_RULES[write]}。`,
  unrouted: '沒有路由涵蓋此路徑，修改須經核准。',
  noMap: '此儲存庫沒有路由表，所有修改都須經核准。',
  controlFile: '代理從此檔案讀取規則或事實，修改須經核准。',
  hidden: '以句點開頭的資料夾和 node_modules 無法存取。請寫入已有路由的資料夾。',
  excluded: '路由表排除了它。請寫入已有路由的資料夾。',
  ownPlace: '紀錄和日誌只能透過各自的命令修改，如 job create 或 log add。',
  never: (agent, place) => `AGENTS.md 的分工表規定 ${agent} 不得寫入 ${place}。請找使用者或負責此處的代理。`,
  unlisted: (agent) => `代理「${agent}」不在 AGENTS.md 的分工表中，其修改須經核准。`,
  outsideWrites: (agent, places) =>
    `依 AGENTS.md 的分工表，${agent} 只寫入 ${places.join('、')}；其他修改須經核准。`,
  replaceWithoutBase: '未附 base 雜湊值就取代整篇筆記，可能蓋掉還沒看過的編輯，因此須經核准。',
  script: '它修改了指令碼。除非有路由指名該指令碼，或它位於已核准任務的工作區內，否則須經核准。',
  addsCode: '它加入了 Obsidian 外掛會執行的程式碼，這一律須經核准。',
  archiving: '封存一律須經核准。',
};

export const secrets: Catalogue['secrets'] = {
  kinds: {
    'private-key': '私密金鑰',
    'anthropic-key': ' Anthropic API 金鑰',
    'api-key': '模型供應商的 API 金鑰',
    'github-token': ' GitHub 權杖',
    'gitlab-token': ' GitLab 權杖',
    'aws-key': ' AWS 金鑰',
    'google-key': ' Google 金鑰',
    'cloud-key': '阿里雲或騰訊雲金鑰',
    'stripe-key': ' Stripe 金鑰',
    'service-token': '某項服務的存取權杖',
    'slack-token': ' Slack 權杖',
    'telegram-token': ' Telegram 機器人權杖',
    'discord-token': ' Discord 權杖',
    webhook: '釘釘、企業微信或飛書的 Webhook',
    jwt: ' JWT 權杖',
    'url-password': '網址中的密碼',
  },
  found: (kind, lines) => `第 ${lines.join('、')} 行：疑似${kind}。如果是真的，請先撤銷，再從筆記中刪除。`,
};
