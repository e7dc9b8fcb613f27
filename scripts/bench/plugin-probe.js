// Runs in the page. Counts what the plugin does to the stand-in's disk and to the screen. `take` gives the counts since the last time.
window.probe = (() => {
  const { disk } = window.host;
  const fresh = () => ({ reads: [], writes: 0, redraws: 0, longTasks: [], sawProgress: false });
  let counts = fresh();
  let lastCallAt = 0;
  const write = disk.write.bind(disk);
  const count = (object, name, note) => {
    const original = object[name].bind(object);
    object[name] = (...args) => {
      note(...args);
      lastCallAt = performance.now();
      return original(...args);
    };
  };
  const { vault } = window.host.app;
  for (const name of ['read', 'cachedRead', 'readBinary'])
    count(vault, name, ({ path }) => counts.reads.push(path));
  count(vault.adapter, 'readBinary', (path) => path.startsWith('.') || counts.reads.push(path));
  count(vault.adapter, 'writeBinary', () => counts.writes++);
  for (const name of ['create', 'process', 'append', 'rename']) count(vault, name, () => counts.writes++);

  new MutationObserver((changes) => {
    if (changes.some(({ target }) => (target.parentElement ?? target).closest?.('.signoff')))
      counts.redraws++;
    counts.sawProgress ||= document.querySelector('.signoff-reading progress') !== null;
  }).observe(document.body, { subtree: true, childList: true, characterData: true });
  // The browser reports only tasks of over 50 ms.
  new PerformanceObserver((list) => {
    for (const { startTime, duration } of list.getEntries()) counts.longTasks.push({ startTime, duration });
  }).observe({ type: 'longtask' });

  return {
    write,
    quietFor: () => performance.now() - lastCallAt,
    take() {
      const taken = counts;
      counts = fresh();
      return taken;
    },
  };
})();
