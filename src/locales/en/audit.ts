export const audit = {
  intro: 'What one device keeps for the audit: paths and hashes, and no text. Only that device writes here.',
};
