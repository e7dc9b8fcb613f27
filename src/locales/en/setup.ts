export const setup = {
  title: 'Set up this vault',
  adopting: 'These routes come from your folders. Nothing is moved or overwritten.',
  starting: 'This vault is empty, so it gets a first layout.',
  keeping: (path: string) => `Your route map, ${path}, stays as it is.`,
  answering: (path: string) =>
    `Your route map, ${path}, does not say how agents may write, so they must ask for everything. Set-up adds that, and any route below that it lacks.`,
  unanswered: (path: string) =>
    `${path} does not say how agents may write, so every change needs approval. The person can choose otherwise with "Set up this vault" in Obsidian, or with signoff init in a terminal.`,
  layout: 'Layout',
  presets: {
    numbered: 'Numbered folders for work and research',
    assistant: 'A personal assistant',
    wiki: 'A wiki kept by agents',
  },
  question: 'When an agent wants to change a note',
  agentsWrite: 'Agents write and I can undo',
  agentsWriteDetail: 'They may edit your content folders, add to daily notes, and add raw sources.',
  askFirst: 'Ask me first',
  askFirstDetail: 'Every route tells them to ask before they change a note.',
  honesty:
    'An agent with a shell is told the rules, but can go around them. Whatever it changes, you see it afterwards and can undo it.',
  routes: (count: number) => (count === 1 ? '1 route' : `${count} routes`),
  daysInRoot: 'Daily notes in the vault’s root',
  wholeVault: 'The vault’s root',
  modes: {
    free: 'May edit',
    append: 'May add lines',
    create: 'May add notes',
    propose: 'Must ask',
    none: 'Off limits',
  },
  staleAfter: (days: number) => `stale after ${days} days`,
  onFirstUse: 'made when first needed',
  files: 'Files',
  changes: { create: 'New', folder: 'New folder', extend: 'Adds to it' },
  upToDate: 'This vault is set up. There is nothing to change.',
  confirm: 'Set up',
  done: 'This vault is set up. Agents find their rules the next time they start.',
  connect: {
    name: 'Connect your agents',
    desc: 'This needs the signoff command, which is installed separately. Run it in the vault’s folder, on the computer where agents work. It sets up Hermes, Claude, Codex, Gemini, OpenCode and Cursor, where it finds them.',
  },
  keptMap: (path: string) =>
    `${path} is there already and stays as it is. To change a rule, use the Routes page, or edit that file.`,
  dailyFolderGone: (folder: string, routed: string) =>
    `Daily notes is set to the folder "${folder}", but the daily route is "${routed}". Point that setting there too.`,
  pointDailyNotes: (folder: string) =>
    `Point Obsidian’s Daily notes setting to "${folder}", so that you and agents use the same note.`,
  noRole: (agent: string, path: string) =>
    `The table in ${path} gives ${agent} no role, so it cannot plan, run or review jobs. If it should, put coordinator, planner, executor or reviewer in its Role cell.`,
  hermesDrops: (path: string, line: number, words: string) =>
    `Hermes may ignore all of ${path}: its scanner distrusts "${words}" in line ${line}. Put it another way.`,
  hermesDropsInvisible: (path: string, line: number, character: string) =>
    `Hermes may ignore all of ${path}: line ${line} has the invisible character ${character}, as joined emoji and pasted text often do.`,
  hermesDropsBom: (path: string) =>
    `Hermes may ignore all of ${path}, which starts with a byte order mark. Save it as UTF-8 without BOM.`,
  codexCuts: (path: string) => `Codex reads only the first 32 KB of ${path}. Move details into other notes.`,
  hermesCuts: (path: string) => `${path} is over 20,000 characters, so Hermes may cut its middle.`,
  shadowed: (name: string, path: string) =>
    `Some agents read ${name} instead of ${path}, and so miss these rules.`,
  onlyClaude: (path: string) => `Codex does not read ${path}. If you use it, rename the file to AGENTS.md.`,
};
