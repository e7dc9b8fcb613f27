export const daily = {
  made: 'Made the daily note',
  noTemplate: (path: string) => `The template ${path} is missing, so the note has the usual sections.`,
  codeLeftOut: (path: string) => `Code in the template ${path} was left out, or kept as plain text.`,
};
