// Preloaded, to print the process's peak memory in kilobytes.
process.on('exit', () => process.stderr.write(String(process.resourceUsage().maxRSS)));
