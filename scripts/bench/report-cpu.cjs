// Preloaded, to print the CPU time of all the process's threads in microseconds.
process.on('exit', () => process.stderr.write(`\n${process.cpuUsage().user + process.cpuUsage().system}`));
