/**
 * How many rounds a costly random test plays: all of them in `npm run test:soak`, and the first fifth in `npm test`.
 * Such a test needs the tag `sampled`.
 */
export const rounds = (all) => (process.env.npm_lifecycle_event === 'test:soak' ? all : Math.ceil(all / 5));
