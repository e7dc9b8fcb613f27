// Makes an hour pass in 100 ms for every timer of the process.
for (const name of ['setTimeout', 'setInterval']) {
  const real = globalThis[name];
  globalThis[name] = (callback, delay = 0, ...rest) => real(callback, delay / 36_000, ...rest);
}
