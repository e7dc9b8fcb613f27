import * as z from 'zod/mini';
import { comparableName } from '../../base/text/normalize';
import { filledText } from '../../base/validation';
import { RISKS } from '../../vault/config/policy';
import { defineOperation } from '../../vault/operation';
import { gateFor } from './gate';

export const showGate = defineOperation({
  name: 'gate',
  access: 'read',
  input: z.object({ domains: z.optional(z.array(filledText)), risk: z.optional(z.enum(RISKS)) }),
  run: async (context, { domains = [], risk = 'high' }) => {
    const gate = await gateFor(context, { domains, risk });
    const known = new Set(gate.domains.flatMap(({ domain, known }) => (known ? comparableName(domain) : [])));
    return { risk, ...gate, unknown: domains.filter((domain) => !known.has(comparableName(domain))) };
  },
});
