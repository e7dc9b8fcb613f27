import { isMarkdown, isWithin, parentOf, titleOf } from '../../base/paths';
import { toComposed } from '../../base/text/normalize';
import type { VaultTree } from '../../markdown/note-index';
import { isInstructionFile } from '../../vault/config/instruction-files';
import { isScriptName } from '../../vault/config/scripts';
import type { Context } from '../../vault/context';
import { bareName, meaningOf } from '../../vault/layout/folder-meanings';

/** Names of notes and folders, as `bareName` gives them. */
const RULES_NAME =
  /(?:^|_)(?:rules?|schemas?|conventions?|guidelines?|instructions?|polic(?:y|ies)|protocols?|standards|style_?guide|soul|system_prompt|quy_(?:tac|uoc|dinh))$|(?:规则|規則|规范|規範|约定|約定|准则|準則|指令)$/;
const SCRIPTS_NAME = /(?:^|_)(?:scripts?|bin|tools|hooks)$|(?:脚本|腳本)$/;
/** Notes that agents are there to keep up, however the instructions load them. */
const MEMORY_NAME = /(?:^|_)memory$|记忆$|記憶$/;

// These are matched against the words right before or after a mention.
const BEFORE_RULES =
  /(?:\b(?:rules|instructions|guidelines) (?:are |live )?(?:in|from|under)|\b(?:obey|follow) (?:everything|the (?:files|notes)) (?:in|under)|(?:规则|規則|规范|規範)(?:见|見|在)|quy tắc (?:trong|ở))\s*$/i;
const BEFORE_FOLLOWED =
  /(?:\b(?:follow|obey|adhere to|comply with|abide by|(?:conventions|rules)(?: in| of|:))|遵守|遵循|tuân (?:theo|thủ)|làm theo)\s*$/i;
const AFTER_FOLLOWED =
  /^[^.。;；`[]{0,30}?(?:\b(?:follow|obey) (?:it|them)\b|\b(?:for|holds|has|contains|defines|sets) (?:the |all |your |our )?(?:\w+ )?(?:rules|conventions|instructions)\b|遵守|遵循|làm theo|tuân)/i;

/**
 * Finds the places that set-up must not open to agents: the notes and folders of rules that the instructions load,
 * directly or through other rules, and the folders of scripts.
 */
export async function findRulePlaces({ files }: Context, tree: VaultTree): Promise<string[]> {
  const notes = tree.files.filter(isMarkdown);
  const places = new Set(
    tree.files.filter(isScriptName).flatMap((path) => folderNamed(SCRIPTS_NAME, path) ?? []),
  );
  const sources = new Set(notes.filter((path) => parentOf(path) === '' && isInstructionFile(path)));
  const candidates = [...tree.folders, ...notes].filter((path) => !isKeptUp(path));
  for (const source of sources) {
    const text = toComposed((await files.read(source).catch(() => null)) ?? '').replaceAll('%20', ' ');
    for (const path of candidates) {
      if (!mentionsOf(text, path, source).some((mention) => isRule(mention, path))) continue;
      if (!isInstructionFile(path)) places.add(folderNamed(RULES_NAME, path) ?? path);
      if (isMarkdown(path)) sources.add(path);
    }
  }
  return [...places].filter((path) => ![...places].some((other) => other !== path && isWithin(path, other)));
}

function isKeptUp(path: string): boolean {
  const meaning = meaningOf(path);
  return (meaning !== undefined && meaning !== 'system') || MEMORY_NAME.test(bareName(path));
}

/** The nearest folder at or above a path that has such a name. */
function folderNamed(name: RegExp, path: string): string | undefined {
  const start = isMarkdown(path) || isScriptName(path) ? parentOf(path) : path;
  for (let folder = start; folder !== ''; folder = parentOf(folder))
    if (name.test(bareName(folder))) return folder;
  return undefined;
}

interface Mention {
  readonly before: string;
  readonly after: string;
  readonly isImport: boolean;
}

function isRule({ before, after, isImport }: Mention, path: string): boolean {
  if (isImport || folderNamed(RULES_NAME, path) || BEFORE_RULES.test(before)) return true;
  return (
    isMarkdown(path) &&
    (RULES_NAME.test(bareName(path)) || BEFORE_FOLLOWED.test(before) || AFTER_FOLLOWED.test(after))
  );
}

/** Finds where a text names a path: whole, from its own folder, or as a wikilink. A folder needs a slash or backticks. */
function mentionsOf(text: string, path: string, source: string): Mention[] {
  const base = parentOf(source);
  const paths = [path, ...(base !== '' && isWithin(path, base) ? [path.slice(base.length + 1)] : [])];
  const spellings = isMarkdown(path)
    ? [...paths, `[[${titleOf(path)}`, `[[${path.slice(0, -'.md'.length)}`]
    : paths.flatMap((each) => [`${each}/`, `\`${each}\``]);
  return spellings.flatMap((spelling) => {
    const mentions = [];
    for (let at = text.indexOf(spelling); at >= 0; at = text.indexOf(spelling, at + 1)) {
      const before = text.slice(Math.max(0, at - 80), at).replace(/\.\/$/, '');
      const after = text.slice(at + spelling.length, at + spelling.length + 80);
      const isWhole = spelling.startsWith('[[')
        ? /^[\]|#]/.test(after)
        : !/[\w/-]$/.test(before) && !(spelling.endsWith('/') && /^[\p{L}\p{N}_]/u.test(after));
      if (!isWhole) continue;
      mentions.push({
        before: before.replace(/(?:\[[^[\]]*\]\(<?|[`*"]+)$/, ''),
        after: after.replace(/^(?:[^[\]]*\]\]|[`*")>]+)/, '').split('\n')[0] ?? '',
        isImport: /(?:^|\s)@$/.test(before),
      });
    }
    return mentions;
  });
}
