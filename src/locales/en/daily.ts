export const daily = {
  made: 'Made the daily note',
  noTemplate: (path: string) => `The template ${path} is missing, so the note has the usual sections.`,
  elsewhere: (path: string) =>
    `Daily notes would open ${path} instead. Make its settings and the daily route agree.`,
  codeLeftOut: (path: string) => `Code in the template ${path} was left out, or kept as plain text.`,
};
