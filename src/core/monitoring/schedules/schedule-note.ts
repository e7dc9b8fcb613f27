import { redact } from '../../base/secrets/redact';
import { lineEndOf, linesOf } from '../../base/text/lines';
import { readProperties } from '../../markdown/properties/read-properties';
import { setProperty } from '../../markdown/properties/set-property';
import type { PropertyValue } from '../../markdown/properties/yaml-text';
import { FORMAT_VERSION } from '../../vault/own-note';
import { propertyNamed, withoutBlankStart } from './typed-note';

export type ScheduleProperties = Readonly<Record<string, PropertyValue | undefined>>;

/**
 * The prompt is kept in a code fence, where Obsidian rewrites no link and runs no block, and from where it can be
 * copied.
 */
const PROMPT_FENCE = /^(`{3,})text prompt\s*$/;

export function newScheduleNote(path: string, properties: ScheduleProperties, prompt: string): string {
  const text = withProperties(
    '\n',
    { signoff: 'schedule', signoff_version: FORMAT_VERSION, ...properties },
    path,
  );
  return withPrompt(text, prompt);
}

/** Sets properties, under the spelling that the note has, and leaves the rest. One that is undefined is not touched. */
export function withProperties(text: string, properties: ScheduleProperties, path: string): string {
  let result = withoutBlankStart(text);
  const keys = Object.keys(readProperties(result).properties);
  for (const [name, value] of Object.entries(properties)) {
    if (value === undefined) continue;
    const spellings = keys.filter((key) => propertyNamed(key) === name);
    for (const key of spellings.length > 0 ? spellings : [name])
      result = setProperty(result, key, inert(value), path);
  }
  return result;
}

export function promptIn(text: string): string {
  return (promptBlock(text)?.lines ?? []).join('\n').replaceAll('<\\%', '<%');
}

/** Replaces the fence, wherever the person has moved it, or adds one at the end. */
export function withPrompt(text: string, prompt: string): string {
  const shown = redact(prompt).replace(/\r\n?/g, '\n').trim();
  if (shown === promptIn(text)) return text;
  const longestRun = (shown.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longestRun + 1);
  const block = promptBlock(text);
  const lead = block
    ? ''
    : `${text.endsWith('\n') ? '' : '\n'}${text.endsWith('\n\n') ? '' : '\n'}## Prompt\n\n`;
  const added = `${lead}${fence}text prompt\n${shown.replaceAll('<%', '<\\%')}\n${fence}\n`.replaceAll(
    '\n',
    lineEndOf(text),
  );
  return text.slice(0, block?.start) + added + (block ? text.slice(block.end) : '');
}

function promptBlock(text: string): { start: number; end: number; lines: string[] } | undefined {
  const lines = linesOf(text);
  const first = lines.findIndex((line) => PROMPT_FENCE.test(line.text));
  const fence = PROMPT_FENCE.exec(lines[first]?.text ?? '')?.[1];
  const last = lines.findIndex((line, at) => at > first && line.text.trimEnd() === fence);
  const [opening, closing] = [lines[first], lines[last]];
  return (
    opening &&
    closing && {
      start: opening.start,
      end: closing.end,
      lines: lines.slice(first + 1, last).map((line) => line.text),
    }
  );
}

/** Redacts secrets and defuses Templater's tags, which it runs in properties too. */
function inert(value: PropertyValue): PropertyValue {
  const plain = (text: string) => redact(text).replaceAll('<%', '< %');
  if (typeof value === 'string') return plain(value);
  return typeof value === 'object' ? value.map(plain) : value;
}
