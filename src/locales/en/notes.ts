export const notes = {
  invalidProperties: (path: string, line: number, cause: string) =>
    `The properties of ${path} are not valid YAML (line ${line}: ${cause}), so the note was left alone. Mend them and try again.`,
  cannotSetAlone: (path: string, key: string) =>
    `Setting "${key}" would change more of ${path} than that property, so the note was left alone. Set it by hand.`,
  cannotRelink: (path: string) =>
    `A link in ${path} cannot be rewritten safely for this move. Take characters such as # | [ ] out of the names that it needs, or move the file by hand.`,
  tooDeep: (limit: number) => `Nested more than ${limit} levels deep`,
  tooManyTokens: (limit: number) => `More than ${limit} names, values and marks`,
  tooManyAliased: (limit: number) => `Aliases repeat more than ${limit} values`,
  duplicateKey: 'The same name is used twice',
  notACanvas: 'Expected an object with a list of nodes',
  notNamesAndValues: 'Expected lines of the form "name: value"',
};
