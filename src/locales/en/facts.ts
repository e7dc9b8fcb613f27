export const facts = {
  reasons: {
    sourceMissing: (key: string, path: string) => `The source of ${key} is missing: ${path}.`,
    sourceChanged: (key: string, path: string) => `${path} has changed since ${key} was verified.`,
    old: (key: string, days: number, limit: number) =>
      `${key} was last verified ${days} days ago, and the limit is ${limit}.`,
    undated: (key: string) => `${key} has no date of verification.`,
    untriaged: (title: string) => `A handoff is incomplete: "${title}".`,
    waiting: (title: string) => `The facts of "${title}" are waiting.`,
    overdue: (title: string, hours: number) => `The facts of "${title}" have waited over ${hours} hours.`,
  },
};
