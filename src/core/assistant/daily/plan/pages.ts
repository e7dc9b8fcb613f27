import * as z from 'zod/mini';
import { SignoffError } from '../../../base/errors';
import { isObject, readJson, type JsonObject } from '../../../base/json';
import { shorten } from '../../../base/text/inert';
import { check, describeAll } from '../../../base/validation';

/** One page of an API's response, or a bare list. */
export interface ApiPage {
  readonly envelope: JsonObject;
  readonly members: readonly unknown[];
}

export const anyId = z.pipe(z.union([z.string(), z.number()]), z.transform(String));
export const apiFlag = z.nullish(z.union([z.boolean(), z.number()]));
export const someText = z.nullish(z.string());

export function badInput(name: string, cause: string): SignoffError {
  return new SignoffError('invalid-input', (t) => t.input.inFile(name, cause));
}

/**
 * Reads a list, an object that wraps a list, or an array of either. `name` labels the input in errors, and may also be
 * the key of the wrapped list.
 */
export function readPages(name: string, text: string): ApiPage[] {
  const { value, problem } = readJson(text);
  if (problem) {
    const { line, column, cause } = problem;
    throw new SignoffError('invalid-input', (t) => t.input.atInFile(name, line, column, cause(t)));
  }
  const listIn = (each: unknown) =>
    isObject(each)
      ? (['results', 'items', name].map((key) => each[key]).find(Array.isArray) as unknown[] | undefined)
      : undefined;
  const isPage = (each: unknown) => Array.isArray(each) || listIn(each) !== undefined;
  const pagesIn = (each: unknown): ApiPage[] => {
    if (Array.isArray(each))
      return each.some(isPage) ? each.flatMap(pagesIn) : [{ envelope: {}, members: each }];
    const members = listIn(each);
    if (members && isObject(each)) return [{ envelope: each, members }];
    throw badInput(
      name,
      isObject(each) && each.error
        ? `This is an error from the service, not a list: ${shorten(JSON.stringify(each.error), 200)}`
        : `Expected a list, or an object with one under "results", "items" or "${name}".`,
    );
  };
  return pagesIn(value);
}

export function readMember<Member>(
  name: string,
  schema: z.ZodMiniType<Member>,
  member: unknown,
  at: number,
): Member {
  const { value, problems } = check(schema, member);
  if (!problems) return value;
  throw new SignoffError('invalid-input', (t) =>
    t.input.inFile(`${name}, item ${at + 1}`, describeAll(problems)(t)),
  );
}

export function hasNextPage({ envelope }: ApiPage): boolean {
  return Boolean(envelope.next_cursor ?? envelope.nextCursor ?? envelope.nextPageToken);
}

export function pagingRemarks(name: string, pages: readonly ApiPage[]): string[] {
  const last = pages.at(-1);
  return last && hasNextPage(last)
    ? [`The ${name} have a further page. Fetch it, and plan again with all pages in one list.`]
    : [];
}
