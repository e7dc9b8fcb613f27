import { SignoffError, type ErrorCode } from '../../base/errors';

const MAX_CANDIDATES = 20;

const searchError = (code: ErrorCode, message: string) => new SignoffError(code, () => message);

/** The errors of search, read and list. They are not in the catalogue, because the plugin never shows them. */
export const searchErrors = {
  outOfReach: (path: string) =>
    searchError(
      'refused',
      `${path} is out of reach: agents cannot read dot folders, node_modules or what the route map excludes.`,
    ),
  tellsOfExcluded: (path: string) =>
    searchError(
      'refused',
      `${path} may tell of a note that the route map excludes. Ask for the log, the record or the schedule instead.`,
    ),
  linkedOutside: (path: string) =>
    searchError('refused', `${path} is a link to a place outside the vault, so it is not read.`),
  exclusionsUnknown: (problem: string) =>
    searchError(
      'refused',
      `${problem} Until that is mended it is not known what the route map excludes, so only the map and the instructions can be read.`,
    ),
  noSuchNote: (name: string, near: readonly string[]) =>
    searchError(
      'not-found',
      `No note is called "${name}". ${near.length > 0 ? `Near it: ${near.join('; ')}.` : 'Search for it, or list its folder.'}`,
    ),
  notYetWritten: (target: string, path: string) =>
    searchError('not-found', `"${target}" is ${path}, which does not exist.`),
  severalNotes: (name: string, paths: readonly string[]) => {
    const more = paths.length > MAX_CANDIDATES ? `; and ${paths.length - MAX_CANDIDATES} more` : '';
    const listed = paths.slice(0, MAX_CANDIDATES).join('; ');
    return searchError(
      'invalid-input',
      `"${name}" fits ${paths.length} notes. Give one of these paths: ${listed}${more}.`,
    );
  },
  noSuchPlace: (target: string, routes: readonly string[]) =>
    searchError(
      'not-found',
      `There is no route or folder "${target}".${routes.length > 0 ? ` The routes are: ${routes.join(', ')}.` : ''}`,
    ),
  isFolder: (path: string) =>
    searchError('invalid-input', `${path || '/'} is a folder. List it, and read one of its notes.`),
  notText: (path: string) =>
    searchError('invalid-input', `${path} is not a text file, so it cannot be read here.`),
  tooLarge: (path: string, megabytes: number) =>
    searchError('invalid-input', `${path} is larger than ${megabytes} MB, so it cannot be read here.`),
  noSuchLines: (path: string, first: number, last: number) =>
    searchError('invalid-input', `"from" and "to" select no line: ${path} has lines ${first} to ${last}.`),
  pastTheEnd: (offset: number, length: number) =>
    searchError(
      'invalid-input',
      `"offset" is ${offset}, but the text has ${length} characters. It may have changed: start again from 0.`,
    ),
  nothingAsked: () =>
    searchError(
      'invalid-input',
      'Give a "query", or "route", "tag", "since" or "until" to list those notes.',
    ),
  emptyPeriod: (since: string, until: string) =>
    searchError('invalid-input', `"since" (${since}) is after "until" (${until}).`),
  negative: (field: string) => searchError('invalid-input', `"${field}" must be 0 or more.`),
};
