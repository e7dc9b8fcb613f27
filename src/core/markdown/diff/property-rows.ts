import { diffArrays } from 'diff';
import { diffWords, isAlike } from './diff-words';
import type { NoteLines } from './note-lines';
import type { DiffSpan, PropertyRow } from './rows';
import type { Range } from './versions';

const MAX_CHANGED_ITEMS = 300;
const ITEM = /^[ \t]*- +(?=\S)/;
const FLOW_LIST = /^\[(?!\[)(.*)\]$/;
const FLOW_ITEM = /(?:"[^"]*"|'[^']*'|\[[^[\]]*\]|[^,])+/g;

/** As much of one property as lies in a range of lines. */
interface Property {
  readonly key: string;
  /** Without the key's own line, the range holds only a part of the value. */
  readonly hasKey: boolean;
  readonly lines: string[];
}

export function propertiesIn(note: NoteLines, { start, end }: Range): Property[] {
  const properties: Property[] = [];
  for (let at = start; at < end; at++) {
    const role = note.role(at);
    if (role.type !== 'property') continue;
    const hasKey = role.start === at && role.key !== '';
    if (hasKey || properties.length === 0) properties.push({ key: role.key, hasKey, lines: [] });
    properties.at(-1)?.lines.push(note.text(at).slice(hasKey ? role.key.length + 1 : 0));
  }
  return properties;
}

/** Compares properties by key, and lists item by item. */
export function propertyRows(before: readonly Property[], after: readonly Property[]): PropertyRow[] {
  const [old, fresh] = [[...before], [...after]];
  const keys = (properties: readonly Property[]) => properties.map(({ key }) => key);
  return diffArrays(keys(before), keys(after)).flatMap(({ value, added, removed }) =>
    value.map((key) =>
      propertyRow(key, added ? undefined : old.shift(), removed ? undefined : fresh.shift()),
    ),
  );
}

function propertyRow(key: string, before: Property | undefined, after: Property | undefined): PropertyRow {
  const isSame = before?.lines.join('\n') === after?.lines.join('\n');
  const whole = !before && after?.hasKey ? 'added' : !after && before?.hasKey ? 'removed' : 'changed';
  const row = { type: 'property', kind: isSame ? 'same' : whole, key } as const;
  const [oldItems, newItems] = [itemsOf(before), itemsOf(after)];
  if (oldItems && newItems && oldItems.length + newItems.length > 0) {
    const spans = (diffArrays(oldItems, newItems, { maxEditLength: MAX_CHANGED_ITEMS }) ?? []).flatMap(
      ({ value, added, removed }) =>
        value.map((text): DiffSpan => ({ kind: added ? 'added' : removed ? 'removed' : 'same', text })),
    );
    // If the same items are only written another way, or too many changed, the lines themselves are compared.
    if (isSame || spans.some(({ kind }) => kind !== 'same')) return { ...row, isList: true, spans };
  }
  const [removed, added] = [valueOf(before), valueOf(after)];
  const words = diffWords(removed, added);
  const replaced: DiffSpan[] = [
    { kind: 'removed', text: removed },
    { kind: 'added', text: added },
  ];
  return { ...row, isList: false, spans: isAlike(words) ? words : replaced };
}

function valueOf(property: Property | undefined): string {
  const value = property?.lines.join('\n') ?? '';
  return property?.hasKey ? value.replace(/^[ \n]/, '') : value;
}

/** Gives undefined for a value that is not a plain list. */
function itemsOf(property: Property | undefined): string[] | undefined {
  const value = valueOf(property);
  if (value.trim() === '') return [];
  const flow = property?.hasKey ? FLOW_LIST.exec(value.trim())?.[1] : undefined;
  if (flow !== undefined) return (flow.match(FLOW_ITEM) ?? []).map((item) => item.trim());
  const lines = value.split('\n');
  const marker = ITEM.exec(value)?.[0];
  const isList = marker !== undefined && lines.every((line) => line.startsWith(marker));
  return isList ? lines.map((line) => line.slice(marker.length)) : undefined;
}
