import * as z from 'zod/mini';
import { calendarDay, filledText } from '../../base/validation';
import { resolveTarget } from '../../vault/config/target';
import { defineOperation } from '../../vault/operation';
import { appendLog, MAX_SUMMARY_LENGTH } from './append-log';
import { readLog } from './read-log';

const MAX_PATHS = 200;

export const listLog = defineOperation({
  name: 'log.list',
  access: 'read',
  input: z.object({
    by: z.optional(z.string()),
    since: z.optional(calendarDay),
    until: z.optional(calendarDay),
    path: z.optional(z.string()),
    limit: z._default(z.int().check(z.positive()), 50),
  }),
  run: readLog,
});

export const addLogEntry = defineOperation({
  name: 'log.add',
  access: 'report',
  input: z.object({
    text: filledText.check(z.maxLength(MAX_SUMMARY_LENGTH)),
    paths: z._default(z.array(filledText.check(z.maxLength(1000))).check(z.maxLength(MAX_PATHS)), []),
  }),
  run: (context, { text, paths }) =>
    appendLog(context, {
      action: 'note',
      summary: text,
      paths: paths.map((target) => resolveTarget(context, target)),
    }),
});
