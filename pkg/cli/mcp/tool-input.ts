import * as z from 'zod/mini';
import { readJson, type JsonObject } from '../../../src/core/base/json';
import { memoizeWeakly } from '../../../src/core/base/lazy';
import { fieldOf, type FieldName, type InputField } from '../input-field';
import type { Tool } from './tool';

type PlainField<Value> = z.ZodMiniType<NonNullable<Value>, NonNullable<Value>>;

type ToolFields<Input extends z.ZodMiniObject, Name extends FieldName<Input>, Absent = never> = {
  [Key in Name]: undefined extends z.input<Input['shape'][Key]> | Absent
    ? z.ZodMiniOptional<PlainField<z.input<Input['shape'][Key]>>>
    : PlainField<z.input<Input['shape'][Key]>>;
};

/**
 * Derives a tool's arguments from the named fields of an operation's input. Descriptions take up the model's context
 * in every turn, so a field that explains itself is given `''`.
 */
export function toolFields<Input extends z.ZodMiniObject, Name extends FieldName<Input>>(
  input: Input,
  descriptions: Record<Name, string>,
): ToolFields<Input, Name> {
  const fields = Object.entries<string>(descriptions).map(([name, description]) => {
    const field = fieldOf(input, name);
    const schema = described(plainSchemaOf(field), description);
    return [name, field.isOptional ? z.optional(schema) : schema];
  });
  return Object.fromEntries(fields) as ToolFields<Input, Name>;
}

/** The same for a tool with several actions, where a field that one action requires means nothing to the others. */
export function actionFields<Input extends z.ZodMiniObject, Name extends FieldName<Input>>(
  input: Input,
  descriptions: Record<Name, string>,
): ToolFields<Input, Name, undefined> {
  const { shape } = z.partial(z.object(toolFields(input, descriptions) as z.core.$ZodShape));
  return shape as ToolFields<Input, Name, undefined>;
}

/** A number is never `integer`, which some versions of Codex reject. */
function plainSchemaOf({ type, choices }: InputField): z.ZodMiniType {
  if (choices) return z.enum(choices);
  return type === 'list'
    ? z.array(z.string())
    : type === 'number'
      ? z.number()
      : type === 'boolean'
        ? z.boolean()
        : z.string();
}

export function described<Schema extends z.ZodMiniType>(schema: Schema, description?: string): Schema {
  return description ? schema.check(z.describe(description)) : schema;
}

// For arguments that no operation has under the same name and type.
export const optionalText = (description?: string) => z.optional(described(z.string(), description));
export const optionalTexts = (description?: string) =>
  z.optional(described(z.array(z.string()), description));

/** It needs no description, since a reply that is cut short says which offset to send next. */
export const offset = z.optional(z.number());

type InputSchema = {
  readonly type: 'object';
  readonly properties: Record<string, { type: string; description?: string }>;
  readonly required?: string[];
};

/** Gemini CLI offers the model this argument on every tool. */
const GEMINI_ORDERING = 'wait_for_previous';

export const inputSchemaOf = memoizeWeakly(({ input }: Tool): InputSchema => {
  const { properties, required } = z.toJSONSchema(input, { io: 'input' });
  return {
    type: 'object',
    properties: properties as InputSchema['properties'],
    ...(required && { required }),
  };
});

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
