import type * as z from 'zod/mini';

/** What the command line and an MCP tool need to know about one field of an operation's input. */
export interface InputField {
  readonly type: 'string' | 'number' | 'boolean' | 'list';
  readonly isOptional: boolean;
  readonly choices?: readonly string[];
  readonly defaultValue?: unknown;
}

export type FieldName<Input extends z.ZodMiniObject> = keyof Input['shape'] & string;

/** Checks such as a minimum are left out: the operation applies them itself, and words the error. */
export function fieldOf(input: z.ZodMiniObject, name: string): InputField {
  return read(input.shape[name] as z.core.$ZodType);
}

function read(schema: z.core.$ZodType): InputField {
  const { def } = (schema as z.core.$ZodTypes)._zod;
  switch (def.type) {
    case 'optional':
      return { ...read(def.innerType), isOptional: true };
    case 'default':
      return { ...read(def.innerType), isOptional: true, defaultValue: def.defaultValue };
    case 'enum':
      return { type: 'string', isOptional: false, choices: Object.values(def.entries).map(String) };
    case 'array':
      return { type: 'list', isOptional: false };
    case 'number':
    case 'boolean':
      return { type: def.type, isOptional: false };
    default:
      return { type: 'string', isOptional: false };
  }
}
