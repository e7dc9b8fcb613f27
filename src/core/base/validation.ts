import * as z from 'zod/mini';
import type { Phrase } from '../../locales/catalogue';
import { SignoffError } from './errors';
import { isDay } from './time';

export interface FieldProblem {
  readonly keys: readonly PropertyKey[];
  readonly cause: Phrase;
}

export type Checked<T> = { value: T; problems?: undefined } | { value?: undefined; problems: FieldProblem[] };

/** Validates outside data, and says what is wrong in the catalogue's words rather than zod's. */
export function check<T>(schema: z.ZodMiniType<T>, input: unknown): Checked<T> {
  const result = schema.safeParse(input, { reportInput: true });
  if (result.success) return { value: result.data };
  return { problems: result.error.issues.map((issue) => ({ keys: issue.path, cause: describe(issue) })) };
}

export function checkOrThrow<T>(schema: z.ZodMiniType<T>, input: unknown): T {
  const checked = check(schema, input);
  if (checked.problems) throw new SignoffError('invalid-input', describeAll(checked.problems));
  return checked.value;
}

export function describeAll(problems: readonly FieldProblem[]): Phrase {
  return (t) => problems.map((problem) => problem.cause(t)).join(' ');
}

/** Like `describeAll`, for fields that the person sees in a form and not in a file. */
export function describeInForm(problems: readonly FieldProblem[]): Phrase {
  return (t) => describeAll(problems)({ ...t, input: t.forms });
}

type Expectation = Parameters<Parameters<Phrase>[0]['input']['expected']>[1];

/** Makes a schema for a string that passes `test`. `expected` names the catalogue's description of such a string. */
export function textThat(test: (text: string) => boolean, expected: Expectation) {
  return z.string().check(z.refine(test, { params: { expected } }));
}

export const filledText = z.string().check(z.trim(), z.minLength(1));
export const calendarDay = textThat(isDay, 'day');
export const dayCount = z.number().check(z.positive());

function describe(issue: z.core.$ZodIssue): Phrase {
  const field = issue.path.map(String).join('.');
  return (t) => {
    if (issue.input === undefined && field) return t.input.required(field);
    switch (issue.code) {
      case 'invalid_type':
        return t.input.wrongType(field, issue.expected);
      case 'invalid_value':
        return t.input.notOneOf(field, issue.values.map(String));
      case 'too_small':
        if (issue.origin !== 'number') return t.input.empty(field);
        return issue.inclusive ? t.input.atLeast(field, Number(issue.minimum)) : t.input.notPositive(field);
      case 'too_big':
        return (issue.origin === 'number' ? t.input.atMost : t.input.tooLong)(field, Number(issue.maximum));
      case 'custom':
        return t.input.expected(field, issue.params?.expected as Expectation, String(issue.input));
      default:
        return t.input.invalid(field);
    }
  };
}

export const enumIgnoringCase = <const T extends readonly string[]>(values: T) =>
  z.pipe(z.string().check(z.trim(), z.toLowerCase()), z.enum(values));
