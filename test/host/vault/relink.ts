import type * as Api from 'obsidian';
import { changeProperties, wholeLink } from '../metadata/frontmatter';
import { parseNote } from '../metadata/parse-note';
import { getLinkpath } from '../paths';

/** Gives the new path to write for a link, with its extension, or nothing if the link still works. */
export type Retarget = (linkpath: string) => string | undefined;

/** Only the path changes: a heading, a label and a title stay as they were written. */
function rewritten({ link, original }: Api.Reference, retarget: Retarget): string {
  const path = retarget(getLinkpath(link));
  if (path === undefined) return original;
  if (original.endsWith(']]')) {
    return original.replace(/\[\[.*?(?=#|\\?\||\]\]$)/, () => `[[${path.replace(/\.md$/, '')}`);
  }
  const at = original.lastIndexOf('](') + 2;
  const [before, target] = [original.slice(0, at), original.slice(at).trimStart()];
  if (target.startsWith('<')) return before + target.replace(/[^#>]*/, () => `<${path}`);
  return before + target.replace(/[^#\s]*(?=[#\s]|\)$)/, () => path.replace(/[ %]/g, encodeURIComponent));
}

function relinkValue(value: unknown, retarget: Retarget): unknown {
  const link = typeof value === 'string' && wholeLink(value);
  if (link) return rewritten(link, retarget);
  if (Array.isArray(value)) return value.map((item) => relinkValue(item, retarget));
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, relinkValue(inner, retarget)]));
}

export function relinkNote(text: string, retarget: Retarget, rewritesProperties: boolean): string {
  if (text.startsWith('\ufeff')) return `\ufeff${relinkNote(text.slice(1), retarget, rewritesProperties)}`;
  const { links = [], embeds = [], frontmatterLinks = [], frontmatterPosition } = parseNote(text);
  const lastFirst = [...links, ...embeds].sort((a, b) => b.position.start.offset - a.position.start.offset);
  for (const link of lastFirst) {
    const at = link.position.start.offset;
    if (!text.startsWith(link.original, at)) continue;
    text = text.slice(0, at) + rewritten(link, retarget) + text.slice(at + link.original.length);
  }
  const stale = frontmatterLinks.filter((link) => rewritten(link, retarget) !== link.original);
  if (stale.length === 0) return text;
  if (rewritesProperties) return changeProperties(text, (all) => relinkValue(all, retarget) as typeof all);
  const end = frontmatterPosition?.end.offset ?? 0;
  const replace = (block: string, link: Api.Reference) =>
    block.replaceAll(link.original, () => rewritten(link, retarget));
  return stale.reduce(replace, text.slice(0, end)) + text.slice(end);
}

/** A card names its file by the whole path. Guess: a changed canvas is written anew, with tabs. */
export function relinkCanvas(json: string, retarget: Retarget, newPaths: Map<string, string>): string {
  const canvas = JSON.parse(json, (key, value: unknown) => {
    if (typeof value !== 'string') return value;
    if (key === 'text') return relinkNote(value, retarget, false);
    return key === 'file' || key === 'background' ? (newPaths.get(value) ?? value) : value;
  }) as unknown;
  return JSON.stringify(canvas) === JSON.stringify(JSON.parse(json))
    ? json
    : JSON.stringify(canvas, null, '\t');
}
