import * as z from 'zod/mini';
import { dayCount, filledText } from '../../../src/core/base/validation';
import { recordId } from '../../../src/core/records/record';
import { handoffSchema } from '../../../src/core/review/handoffs/handoff';
import { contractSchema, planSchema, reportSchema } from '../../../src/core/review/jobs/contract';
import { policySchema } from '../../../src/core/vault/config/policy';
import { ROUTE_KINDS, WRITE_MODES } from '../../../src/core/vault/config/route';
import { ROUTE_MAP_VERSION } from '../../../src/core/vault/config/route-map';
import { defineCommand } from '../program/define-command';

/**
 * The route map's standard form. The parser accepts more, such as a flat map, and keeps what it can of a faulty one.
 */
const routeMapSchema = z.looseObject({
  version: z.optional(z.literal(ROUTE_MAP_VERSION)),
  routes: z.optional(
    z.record(
      z.string(),
      z.union([
        z.string(),
        z.looseObject({
          path: z.string(),
          write: z.optional(z.enum(WRITE_MODES)),
          kind: z.optional(z.enum(ROUTE_KINDS)),
          format: z.optional(filledText),
          staleAfterDays: z.optional(dayCount),
        }),
      ]),
    ),
  ),
  exclude: z.optional(z.array(z.string())),
  policy: z.optional(policySchema),
});

const SCHEMAS = {
  handoff: handoffSchema,
  job: contractSchema,
  plan: planSchema,
  report: reportSchema,
  routes: routeMapSchema,
};

type SchemaName = keyof typeof SCHEMAS;
const SCHEMA_NAMES = Object.keys(SCHEMAS) as SchemaName[];

/** Patterns for the checks that zod cannot translate into JSON Schema. */
const PATTERNS = new Map<unknown, string>([
  [filledText, '\\S'],
  [recordId, '^[\\p{L}\\p{N}][\\p{L}\\p{N}._-]{0,63}$'],
]);

/** In draft 7, which validators and editors read without being told. */
function jsonSchemaOf(name: SchemaName): object {
  const schema = z.toJSONSchema(SCHEMAS[name], {
    target: 'draft-7',
    io: 'input',
    override({ zodSchema, jsonSchema }) {
      const pattern = PATTERNS.get(zodSchema);
      if (pattern) jsonSchema.pattern = pattern;
    },
  });
  return { title: `Vault Signoff ${name}`, ...schema };
}

export const schemaCommand = defineCommand({
  usage: 'schema <name>',
  description: 'print the JSON Schema of a handoff, job, plan, report or route map',
  input: z.object({ name: z.enum(SCHEMA_NAMES) }),
  async run(_call, { name }) {
    const json = jsonSchemaOf(name);
    return { json, lines: () => JSON.stringify(json, null, 2).split('\n') };
  },
});
