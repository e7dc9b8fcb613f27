import { isMap, isScalar, type ParsedNode } from 'yaml';
import { SignoffError } from '../../base/errors';
import { bomLengthOf, lineEndOf } from '../../base/text/lines';
import { splice, type Edit } from '../../base/text/splice';
import { parseYaml } from './full-yaml';
import { findPropertiesBlock } from './properties-block';
import { readProperties } from './read-properties';
import { inlineText, replaceValue, type YamlLayout } from './replace-value';
import { keyText, scalarText, type PropertyValue } from './yaml-text';

/**
 * Sets one property and leaves every other byte, which Obsidian's `processFrontMatter` does not:
 * that drops comments and changes quoting. `path` only names the note in errors.
 */
export function setProperty(text: string, key: string, value: PropertyValue, path: string): string {
  const before = readProperties(text);
  if (before.damage) {
    const { cause, line = 1 } = before.damage;
    throw new SignoffError('invalid-input', (t) => t.notes.invalidProperties(path, line, cause));
  }
  const wanted = JSON.stringify({ ...before.properties, [key]: value });
  if (JSON.stringify(before.properties) === wanted) return text;

  const result = splice(text, [editFor(text, key, value)]);
  const after = readProperties(result);
  const keptBody = result.slice(after.bodyStart) === text.slice(before.bodyStart);
  if (!keptBody || JSON.stringify(after.properties) !== wanted) {
    throw new SignoffError('refused', (t) => t.notes.cannotSetAlone(path, key));
  }
  return result;
}

function editFor(text: string, key: string, value: PropertyValue): Edit {
  const lineEnd = lineEndOf(text);
  const block = findPropertiesBlock(text);
  if (!block) {
    const entry = newEntry(key, value, { lineEnd, indent: '', style: 'block' });
    return insertion(bomLengthOf(text), `---${lineEnd}${entry}---${lineEnd}`);
  }
  const edit = editInYaml(block.source, key, value, lineEnd);
  return { start: block.start + edit.start, end: block.start + edit.end, text: edit.text };
}

function editInYaml(source: string, key: string, value: PropertyValue, lineEnd: string): Edit {
  const { contents } = parseYaml(source);
  const map = isMap<ParsedNode, ParsedNode | null>(contents) ? contents : undefined;
  const indent = ' '.repeat(map?.srcToken?.indent ?? 0);
  const layout: YamlLayout = { lineEnd, indent, style: map?.flow ? 'inline' : 'block' };
  const entry = map?.items.find((item) => isScalar(item.key) && String(item.key.value) === key);
  if (entry) return replaceValue(source, entry, value, layout);
  if (!map?.flow) return insertion(source.length, newEntry(key, value, layout));

  const pair = `${keyText(key)}: ${inlineText(source, null, value, 'inline')}`;
  const last = map.items.at(-1);
  return last ? insertion((last.value ?? last.key).range[1], `, ${pair}`) : insertion(map.range[0] + 1, pair);
}

function newEntry(key: string, value: PropertyValue, { lineEnd, indent }: YamlLayout): string {
  const written =
    typeof value === 'object' && value.length > 0
      ? value.map((item) => `${lineEnd}${indent}  - ${scalarText(item, 'block')}`).join('')
      : ` ${inlineText('', null, value, 'block')}`;
  return `${indent}${keyText(key)}:${written}${lineEnd}`;
}

function insertion(at: number, text: string): Edit {
  return { start: at, end: at, text };
}
