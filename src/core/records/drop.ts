import { agentCalled, isAgentName, UNKNOWN_AGENT } from '../caller';
import type { Context } from '../operation';
import { withoutBom } from '../text/decode';
import { sha256Hex } from '../text/hash';
import type { JsonObject } from '../text/json';
import { assembleRecord } from './assemble-record';
import { composeNewRecord } from './compose';
import { readRecordNote } from './read-record-note';
import type { RecordType, SignoffRecord } from './record';

export interface Drop {
  readonly path: string;
  readonly digest: string;
  readonly modifiedAt: number;
  readonly fields: JsonObject;
}

/** Unmoved by what git or an editor does to line ends. It must never change: it is how a taken file is known. */
export function digestOf(text: string): string {
  return sha256Hex(withoutBom(text).replaceAll('\r\n', '\n').trim()).slice(0, 12);
}

/**
 * The record that a dropped file makes, before any note is written. Its ids come from the content and its time
 * from the file, so two devices that take the file in write the same note.
 */
export function recordOfDrop(context: Context, type: RecordType, drop: Drop): SignoffRecord | undefined {
  const { path, digest, fields } = drop;
  const sender = { ...context, caller: senderOf(fields) };
  const { id = `${type.kind}-${digest}`, steps } = type.begin(fields, sender);
  const eventIds = steps.map(({ action, to }) => sha256Hex(`${digest} ${action} ${to}`).slice(0, 8));
  const [first, ...rest] = steps;
  const { path: notePath, text } = composeNewRecord(
    {
      ...sender,
      // Whole seconds, since sync services round file times differently.
      clock: { now: () => new Date(Math.floor(drop.modifiedAt / 1000) * 1000) },
      ids: { next: () => eventIds.shift() ?? '', device: () => 'drop' },
    },
    type,
    id,
    [{ ...first, source: path, digest }, ...rest],
  );
  const { record } = assembleRecord(context, type, id, [{ path, text, note: readRecordNote(text) }]);
  return record && { ...record, notePath };
}

function senderOf(fields: JsonObject): string {
  const name = [fields.agent, fields.tool].find((value) => typeof value === 'string' && isAgentName(value));
  return typeof name === 'string' ? agentCalled(name) : UNKNOWN_AGENT;
}
