export const dialogs = {
  cancel: 'Cancel',
  close: 'Close',
  unsaved: { title: 'Discard what you typed?', discard: 'Discard', keep: 'Keep editing' },
  newJob: {
    title: 'New job',
    intent: 'What should be done?',
    actions: { low: 'The agent may', medium: 'With medium risk', high: 'With high risk' },
    action: (action: string) => action.charAt(0).toUpperCase() + action.slice(1).replaceAll('_', ' '),
    workspace: 'Where (a folder, optional)',
    hint: 'It starts as a draft for an agent to plan. You can also approve it as it is.',
    confirm: 'Create job',
  },
  logEntry: {
    title: 'Add log entry',
    text: 'What happened?',
    about: (path: string) => `About ${path}`,
    confirm: 'Add',
    done: 'Added to the log.',
  },
  archive: {
    title: (name: string) => `Archive ${name}?`,
    explanation: (path: string, folder: string) =>
      `${path} moves into ${folder}. Links to it keep working, and you can restore it from the Log tab.`,
    noRoute: 'This vault has no archive route. Set the vault up, or add "archive" to its route map.',
    confirm: 'Archive',
    done: (path: string) => `Archived as ${path}`,
  },
  json: {
    confirm: 'Save',
  },
  routes: {
    pickRoute: 'Go to a route',
    option: (name: string, path: string) => `${name}: ${path || '/'}`,
    pickNote: (route: string) => `Open a note in ${route}`,
    none: 'This vault has no routes yet. Run "Set up this vault" first.',
    emptyRoute: (path: string) => `There is no note at ${path}.`,
  },
};
