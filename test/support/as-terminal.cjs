// Node alone cannot open a pseudo-terminal, so this is preloaded to make pipes pass for one.
process.stdin.isTTY = true;
process.stdout.isTTY = true;
