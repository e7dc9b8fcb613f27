import { isAbsolute, relative } from 'node:path';
import { comparablePath } from '../../../src/core/base/paths';
import { toComposed } from '../../../src/core/base/text/normalize';
import { textsIn } from '../../../src/core/base/texts-in';
import { homeFolder } from '../../node/user-folders';
import { SERVER_PREFIX } from '../clients/client';
import { asString, fieldsOf, type Hook } from './hook';
import { savedForSession } from './saved-values';
import { nameIn, workingFolderOf } from './vault-changes';

/*
 * A shell command, or a tool of another MCP server, may change any file. Nothing here guesses which. It only tells whether
 * the call could have to do with the vault, so that work on other things does not pay for snapshots.
 */

/** `inside` is plainly about the vault. `near` could reach it, as from a folder above or after an earlier `cd`. */
export type Reach = 'inside' | 'near';

/** A server for notes takes paths within the vault, whichever folder the agent works in. */
const NOTES_SERVER = /obsidian|vault/i;

/** One call of `signoff` and nothing else. Quotes may hold an operator, as long as no shell expands what is in them. */
const PLAIN_SIGNOFF = /^ *(?:[\w./~-]*\/)?signoff(?: +(?:[^\s'"`$\\;&|<>(){}]|'[^']*'|"[^"`$\\]*")+)*\s*$/;

/** Whether the tool is a shell, or belongs to an MCP server other than this product's. */
export function isOpaqueTool({ protocol, payload }: Hook): boolean {
  const tool = asString(payload.fields.tool_name) ?? '';
  if (protocol.shellTools.includes(tool)) return true;
  const isOurs = `-${tool.replaceAll('_', '-')}`.includes(`-${SERVER_PREFIX}`);
  if (isOurs || Object.hasOwn(protocol.fileTools, tool)) return false;
  return new RegExp(`^(?:${protocol.serverTools})$`).test(tool);
}

export function reachOf(hook: Hook): Reach | undefined {
  const { root, payload, protocol, env } = hook;
  const [folder, home] = [workingFolderOf(hook), homeFolder(env)];
  const fromFolder = relative(folder, root);
  const spellings = [root, hook.spelledRoot ?? root, fromFolder, ...fromHome(relative(home, root))];
  const isNamed = namesAny(inputOf(hook), spellings);
  if (isNamed || nameIn(root, folder) !== undefined || NOTES_SERVER.test(String(payload.fields.tool_name)))
    return 'inside';
  // A client that does not report where its shell is may still be where an earlier command took it.
  if (savedForSession(hook, 'reached').read()) return protocol.workingFolderVariable ? 'inside' : 'near';
  // Everything lies below the home folder, so working there says nothing.
  const isAbove = !fromFolder.startsWith('..') && !isAbsolute(fromFolder);
  return isAbove && nameIn(folder, home) === undefined ? 'near' : undefined;
}

function fromHome(path: string): string[] {
  return ['~', '$HOME', '$env:USERPROFILE', '%USERPROFILE%'].map((home) => `${home}/${path}`);
}

/** Whether a call's input has one of these paths, in any spelling that the system takes for the same. */
export function namesAny(input: string, paths: readonly string[], platform = process.platform): boolean {
  const ignoresCase = platform === 'win32' || platform === 'darwin';
  // Git Bash writes `C:/Notes` as `/c/Notes`.
  const spellings = paths.map(bare).flatMap((path) => [path, path.replace(/^([a-z]):/i, '/$1')]);
  return spellings.some((path) => {
    // A folder's name alone is also a word, as `Notes` is in "release notes".
    const plain = ignoresCase && path.includes('/') ? comparablePath : toComposed;
    return namesPath(plain(input), plain(path));
  });
}

/** The call's texts, without the quotes and escapes in which a shell takes a path. */
export function inputOf({ payload }: Hook): string {
  return bare(textsIn(payload.fields.tool_input).join('\n'));
}

function bare(text: string): string {
  return text.replace(/\\(?=[ ()&'"])|['"{}]/g, '').replaceAll('\\', '/');
}

/** `Notes` is not named by `Notes-old` or `MyNotes`. */
function namesPath(input: string, path: string): boolean {
  const parts = path === '' ? [] : input.split(path);
  return parts.some((part, at) => at > 0 && !/^[\w-]/.test(part) && !/[\w-]$/.test(parts[at - 1] ?? ''));
}

export function isPlainSignoffCall({ payload }: Hook): boolean {
  return PLAIN_SIGNOFF.test(asString(fieldsOf(payload.fields.tool_input).command) ?? '');
}

/** Such a call returns at once, and its process goes on. */
export function isInBackground({ payload }: Hook): boolean {
  const input = fieldsOf(payload.fields.tool_input);
  return ['run_in_background', 'is_background', 'background'].some((key) => input[key] === true);
}
