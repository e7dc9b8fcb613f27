import * as z from 'zod/mini';
import { readJson, type JsonObject } from '../../../src/core/base/json';
import type { Tool } from './tool';

type InputSchema = {
  readonly type: 'object';
  readonly properties: Record<string, { type: string; description?: string }>;
  readonly required?: string[];
};

/** Gemini CLI offers the model this argument on every tool. */
const GEMINI_ORDERING = 'wait_for_previous';

export function inputSchemaOf({ input }: Tool): InputSchema {
  const { properties, required } = z.toJSONSchema(input, { io: 'input' });
  return {
    type: 'object',
    properties: properties as InputSchema['properties'],
    ...(required && { required }),
  };
}

/**
 * Models send `"5"` for 5 and one text for a list, and in a strict mode they fill what they do not mean with null, `""`
 * or 0.
 */
export function readArguments(tool: Tool, sent: JsonObject): { input: JsonObject; unknown: string[] } {
  const { properties } = inputSchemaOf(tool);
  const known = Object.entries(properties).flatMap(([name, { type, description }]) => {
    // Where JSON is asked for as text, a model may well send the JSON itself.
    const isJson = description?.startsWith('JSON') && typeof sent[name] === 'object' && sent[name] !== null;
    const value = isJson ? JSON.stringify(sent[name]) : asType(sent[name], type);
    // An edit to empty text is a deletion.
    const isUnset = value === undefined || value === null || value === 0 || (value === '' && name !== 'text');
    return isUnset ? [] : [[name, value] as const];
  });
  return {
    input: Object.fromEntries(known),
    unknown: Object.keys(sent).filter((name) => !Object.hasOwn(properties, name) && name !== GEMINI_ORDERING),
  };
}

function asType(value: unknown, type: string): unknown {
  if (type === 'string')
    return typeof value === 'number' || typeof value === 'boolean' ? String(value) : value;
  if (typeof value !== 'string' || value === '') return value;
  const { value: parsed, problem } = readJson(value);
  if (type === 'array') return !problem && Array.isArray(parsed) ? parsed : [value];
  return problem ? value : parsed;
}
