import { isMarkdown, isWithin, parentOf } from '../../base/paths';
import type { VaultTree } from '../../markdown/note-index';
import { isInstructionFile } from '../../vault/config/instruction-files';
import { isScriptName } from '../../vault/config/scripts';
import type { Context } from '../../vault/context';
import { bareName, meaningOf } from '../../vault/layout/folder-meanings';
import { instructionsIn, mentionsOf, textOf, type Mention } from './mentions';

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
export async function findRulePlaces(context: Context, tree: VaultTree): Promise<string[]> {
  const notes = tree.files.filter(isMarkdown);
  const places = new Set(
    tree.files.filter(isScriptName).flatMap((path) => folderNamed(SCRIPTS_NAME, path) ?? []),
  );
  const sources = new Set(instructionsIn(tree));
  const candidates = [...tree.folders, ...notes].filter((path) => !isKeptUp(path));
  for (const source of sources) {
    const text = await textOf(context, source);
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

function isRule({ before, after, isImport }: Mention, path: string): boolean {
  if (isImport || folderNamed(RULES_NAME, path) || BEFORE_RULES.test(before)) return true;
  return (
    isMarkdown(path) &&
    (RULES_NAME.test(bareName(path)) || BEFORE_FOLLOWED.test(before) || AFTER_FOLLOWED.test(after))
  );
}
