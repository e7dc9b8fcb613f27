export const notes = {
  invalidProperties: (path: string, line: number, cause: string) =>
    `The properties of ${path} are not valid YAML (line ${line}: ${cause}), so the note was left alone. Mend them and try again.`,
  cannotSetAlone: (path: string, key: string) =>
    `Setting "${key}" would change more of ${path} than that property, so the note was left alone. Set it by hand.`,
  notNamesAndValues: 'Expected lines of the form "name: value"',
};
