import * as z from 'zod/mini';

/** Every word of a description is paid for in each of the model's turns, so a field that explains itself has none. */
export function described<Schema extends z.ZodMiniType>(schema: Schema, description?: string): Schema {
  return description ? schema.check(z.describe(description)) : schema;
}

export const text = (description?: string) => z.optional(described(z.string(), description));
export const texts = (description?: string) => z.optional(described(z.array(z.string()), description));
export const flag = (description?: string) => z.optional(described(z.boolean(), description));
/** Not `integer`, which some versions of Codex reject. */
export const count = (description?: string) => z.optional(described(z.number(), description));
export const oneOf = <const Value extends string>(values: readonly Value[], description?: string) =>
  z.optional(described(z.enum(values), description));

/** A reply that is cut short says which to send. */
export const offset = count();
