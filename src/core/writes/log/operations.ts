import * as z from 'zod/mini';
import { filledText } from '../../base/validation';
import { resolveTarget } from '../../vault/config/target';
import { defineOperation } from '../../vault/operation';
import { appendLog, MAX_SUMMARY_LENGTH } from './append-log';

const MAX_PATHS = 200;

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
