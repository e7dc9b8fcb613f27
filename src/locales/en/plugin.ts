export const plugin = {
  name: 'Signoff',
  ribbon: 'Open the Signoff dashboard',
  commands: {
    openDashboard: 'Open dashboard',
    setUp: 'Set up this vault',
    newJob: 'New job',
    reviewNext: 'Review next',
    reviewCurrent: 'Review this note',
    checkHealth: 'Check health',
    addLogEntry: 'Add log entry',
    goToRoute: 'Go to route',
    openDaily: 'Open today’s note',
    pause: 'Pause all agents',
    resume: 'Resume agents',
  },
  settings: {
    showStatusBar: { name: 'Count in the status bar', desc: 'Shown only while something needs you.' },
    announceArrivals: {
      name: 'Announce new items',
      desc: 'Show a short notice when something comes into the Inbox.',
    },
    takeInDrops: {
      name: 'Take in dropped files',
      desc: 'Write the note for a dropped job or handoff as soon as it arrives. Otherwise, and on phones, it is written with your first decision.',
    },
    snoozeDays: { name: 'Snooze length', desc: 'For how many days a snoozed finding stays away.' },
    wholeDays: 'Enter a whole number of days, from 1 to 3650.',
    schedules: 'Schedules',
    importHermes: {
      name: 'Import from Hermes on this computer',
      desc: 'Every three minutes, read its jobs and their runs from outside the vault, and keep them as notes. Nothing of Hermes’s is changed.',
    },
    hermesHome: { name: 'Hermes folder', desc: 'Leave this empty for the usual one, such as ~/.hermes.' },
    rules: 'Rules for agents',
    setUp: { name: 'Set up this vault', desc: 'Propose routes, and tell agents about them in AGENTS.md.' },
    routeMap: {
      name: 'Edit the route map',
      desc: 'Where agents may write, the time zone, and what needs approval. The signoff command reads the same file.',
    },
  },
};
